"""The other tools of the speed benchmark. As a program, it builds one peer's index: peers.py NAME TREE [MODEL]."""

import os
import subprocess
import sys
import time
from pathlib import Path

PYTHON_TOOL = Path(sys.executable).parent / "silica-core"


def seconds_of(*command: str | Path, cwd: Path, home: Path | None = None) -> float:
    env = {name: value for name, value in os.environ.items() if not name.startswith("SILICA_")}
    env |= {"HOME": str(home), "HF_HUB_OFFLINE": "1"} if home else {}
    began = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    seconds = time.perf_counter() - began
    # ripgrep exits with 1 when nothing matches.
    if done.returncode > (command[0] == "rg"):
        raise RuntimeError(done.stderr.decode())
    return seconds


def ripgrep(tree: Path, question: str) -> float:
    word = max("".join(c if c.isalnum() or c == "_" else " " for c in question).split(), key=len)
    return seconds_of("rg", "-i", "-c", "-F", word, ".", cwd=tree)


def index_with_semble(tree: Path, model: str) -> None:
    from semble import SembleIndex

    SembleIndex.from_path(tree, model_path=model)


def index_with_tantivy(tree: Path) -> None:
    """Whole files, in memory, with no parsing."""
    import tantivy

    schema = tantivy.SchemaBuilder()
    schema.add_text_field("body", tokenizer_name="en_stem")
    writer = tantivy.Index(schema.build()).writer()
    for name in subprocess.check_output(["rg", "--files"], cwd=tree, text=True).splitlines():
        if b"\0" not in (content := (tree / name).read_bytes()):
            writer.add_document(tantivy.Document(body=content.decode(errors="replace")))
    writer.commit()


if __name__ == "__main__":
    if sys.argv[1] == "semble":
        index_with_semble(Path(sys.argv[2]), sys.argv[3])
    else:
        index_with_tantivy(Path(sys.argv[2]))
