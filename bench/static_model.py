"""Our static embedder against Python's model2vec: the same vectors, and the time to make them.

Usage: static_model.py MODEL_FOLDER CORPUS_FOLDER

Needs model2vec, numpy and xxhash. The passages are learnt by letting silica-core send them to a loopback endpoint.
"""

import json
import struct
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from statistics import median

import numpy as np
import xxhash
from model2vec import StaticModel
from silica import Root, adopted

LABEL_MARK = "\u203a"


def passages_of(root: Root) -> list[str]:
    texts: list[str] = []

    class Recorder(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            inputs = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            texts.extend(inputs)
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(json.dumps({"data": [{"embedding": [1]}] * len(inputs)}).encode())

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root.run("index", "--embed", SILICA_EMBEDDING_BASE_URL=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
    return texts


def take_stored_vectors(home: Path) -> dict[int, bytes]:
    """By the hash of their text. docs/index-format.md has the layout. The files are removed."""
    rows = {}
    for path in list(home.rglob("*.vec")):
        data = path.read_bytes()
        path.unlink()
        dimensions, entries, count = struct.unpack_from("<QII", data)
        values, size = 16 * (1 + entries) + 12 * count, -(-dimensions // 32) * 32
        for number, text_hash in enumerate(struct.unpack_from(f"<{count}Q", data, 16 * (1 + entries))):
            rows[text_hash] = data[values + number * size : values + number * size + dimensions]
    return rows


def main() -> None:
    folder, corpus = (Path(argument).resolve() for argument in sys.argv[1:])
    ours, theirs, warm = [], [], []
    with adopted(corpus) as root:
        texts = passages_of(root)
        take_stored_vectors(root.home)
        for _ in range(5):
            ours.append(root.run("index", "--embed", SILICA_EMBEDDING_MODEL=f"model2vec/{folder}"))
            stored = take_stored_vectors(root.home)
            began = time.perf_counter()
            model = StaticModel.from_pretrained(folder)
            expected = model.encode(texts, normalize=True)
            theirs.append(time.perf_counter() - began)
            began = time.perf_counter()
            model.encode(texts, normalize=True)
            warm.append(time.perf_counter() - began)
    rows = (stored[xxhash.xxh3_64_intdigest(text.encode())] for text in texts)
    made = np.array([np.frombuffer(row, np.int8) for row in rows], dtype=np.float32)
    cosines = (made * expected).sum(axis=1) / np.linalg.norm(made, axis=1)
    foreign = sum(not text.replace(LABEL_MARK, "").isascii() for text in texts)
    print(f"{len(texts)} passages, {foreign} not ASCII; least cosine {cosines.min():.5f}")
    print(f"whole `index --embed` / model2vec's load and encode: {median(ours) / median(theirs):.2f}")
    print(f"whole `index --embed` / model2vec's encode alone: {median(ours) / median(warm):.2f}")


if __name__ == "__main__":
    main()
