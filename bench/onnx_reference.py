"""Compares our vectors with those of sentence-transformers, on an ONNX export of each model that is made here.

It needs `pip install sentence-transformers onnx`, the CMake target `embed`, and SILICA_ONNXRUNTIME.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import snapshot_download
from sentence_transformers import SentenceTransformer

CHECKOUT = Path(__file__).resolve().parent.parent


class TokenVectors(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, input_ids: Any, attention_mask: Any) -> Any:
        return self.encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state


def export(name: str, model: Any, folder: Path) -> None:
    snapshot = snapshot_download(name, local_files_only=True, allow_patterns=["modules.json"])
    shutil.copytree(snapshot, folder, ignore=shutil.ignore_patterns("*.safetensors"))
    inputs = ["input_ids", "attention_mask"]
    ids = torch.tensor([[0, 5, 6, 7, 2]])
    torch.onnx.export(
        TokenVectors(model[0].auto_model).eval(),
        (ids, torch.ones_like(ids)),
        folder / "model.onnx",
        input_names=inputs,
        dynamic_axes={each: {1: "tokens"} for each in inputs},
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    pages = [path.read_text() for path in sorted(CHECKOUT.glob("docs/*.md"))[:12]]
    texts = [page[:length] for page in pages for length in (200, 4000)] + ["Où est le café? 检索系统 🙂", "x"]
    for name in parser.parse_args().models:
        model = SentenceTransformer(name, device="cpu")
        with tempfile.TemporaryDirectory() as scratch:
            export(name, model, Path(scratch, "model"))
            command = [str(CHECKOUT / "build/release/bench/embed"), f"onnx/{scratch}/model"]
            variables = os.environ | {"HOME": scratch, "SILICA_HOME": scratch, "ORT_DISABLE_TELEMETRY": "1"}
            ours = json.loads(subprocess.check_output(command, input=json.dumps(texts), env=variables, text=True))
        cosines = torch.cosine_similarity(torch.tensor(ours), model.encode(texts, convert_to_tensor=True))
        print(f"{name}: the lowest cosine of {len(texts)} texts is {cosines.min():.6f}")


if __name__ == "__main__":
    main()
