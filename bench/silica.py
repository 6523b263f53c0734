"""A silica-core server on a folder, with a scratch home, for the benchmarks."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]
BINARY = Path(os.environ.get("SILICA_BINARY", Path(__file__).parent.parent / "build/release/silica-core")).resolve()


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.last_seconds = 0.0
        self.last_size = 0

    def call(self, tool: str, **arguments: object) -> Json:
        assert self._process.stdin and self._process.stdout
        params = {"name": f"silica_{tool}", "arguments": arguments}
        began = time.perf_counter()
        print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        self.last_seconds = time.perf_counter() - began
        text = json.loads(line)["result"]["content"][0]["text"]
        self.last_size = len(text)
        reply: Json = json.loads(text)
        return reply

    def indexed_files(self) -> list[str]:
        paths: list[str] = []
        cursor: str | None = ""
        while cursor is not None:
            page = self.call("files", status="indexed", limit=10_000, cursor=cursor)
            paths += [row["path"] for row in page["files"]]
            cursor = page["next_cursor"]
        return paths

    def outline(self, path: str) -> list[Json]:
        rows: list[Json] = self.call("read", path=path, end=1, max_chars=2_000_000).get("outline", [])
        return rows


@contextmanager
def serve(root: Path) -> Iterator[Server]:
    """Indexes the folder and serves it. If it has no vault.yaml, it gets one for the while."""
    marker = root / "vault.yaml"
    borrowed = not marker.exists()
    if borrowed:
        marker.touch()
    try:
        with tempfile.TemporaryDirectory() as home:
            env = {**os.environ, "HOME": home, "SILICA_HOME": home, "SILICA_VAULT": str(root.resolve())}
            subprocess.run([BINARY, "index"], env=env, check=True, capture_output=True)
            pipe = subprocess.PIPE
            with subprocess.Popen([BINARY, "mcp"], env=env, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
                yield Server(process)
    finally:
        if borrowed:
            marker.unlink()
