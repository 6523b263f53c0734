"""A silica-core server on a folder, with a scratch home, for the benchmarks."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from subprocess import PIPE
from typing import Any

Json = dict[str, Any]
BINARY = Path(os.environ.get("SILICA_BINARY", Path(__file__).parent.parent / "build/release/silica-core")).resolve()


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.last_seconds = 0.0

    def call(self, tool: str, **arguments: object) -> Json:
        assert self._process.stdin and self._process.stdout
        params = {"name": f"silica_{tool}", "arguments": arguments}
        began = time.perf_counter()
        print(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}),
            file=self._process.stdin,
            flush=True,
        )
        line = self._process.stdout.readline()
        self.last_seconds = time.perf_counter() - began
        text = json.loads(line)["result"]["content"][0]["text"]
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
def indexed(root: Path) -> Iterator[Callable[[str], AbstractContextManager[Server]]]:
    """Indexes the folder, and gives a way to serve it with some ranking weights overridden.

    If the folder has no vault.yaml, it gets one for the while.
    """
    marker = root / "vault.yaml"
    with tempfile.TemporaryDirectory() as home, ExitStack() as cleanup:
        if not marker.exists():
            marker.touch()
            cleanup.callback(marker.unlink)
        env = {"HOME": home, "SILICA_HOME": home, "SILICA_VAULT": str(root.resolve())}
        subprocess.run([BINARY, "index"], env=env, check=True, capture_output=True)

        @contextmanager
        def start(weights: str) -> Iterator[Server]:
            own = {**env, "SILICA_WEIGHTS": weights}
            with subprocess.Popen([BINARY, "mcp"], env=own, stdin=PIPE, stdout=PIPE, encoding="utf-8") as process:
                yield Server(process)

        yield start


@contextmanager
def serve(root: Path) -> Iterator[Server]:
    with indexed(root) as start, start("") as server:
        yield server
