"""A silica-core server on a folder, with a scratch home, for the benchmarks."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import PIPE
from typing import Any

Json = dict[str, Any]
BINARY = Path(os.environ.get("SILICA_BINARY", Path(__file__).parent.parent / "build/release/silica-core")).resolve()


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self.pid = process.pid
        self.last_seconds = 0.0

    def send(self, method: str, params: Json, **more: int) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params} | more
        print(json.dumps(message), file=self._process.stdin, flush=True)

    def initialize(self) -> None:
        """Our own server needs no handshake."""
        assert self._process.stdout
        client = {"name": "bench", "version": "1"}
        self.send("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}, id=0)
        self._process.stdout.readline()
        self.send("notifications/initialized", {})

    def call(self, tool: str, **arguments: object) -> Json:
        assert self._process.stdout
        began = time.perf_counter()
        self.send("tools/call", {"name": f"silica_{tool}", "arguments": arguments}, id=1)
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


class Root:
    def __init__(self, folder: Path, home: Path) -> None:
        self.home = home
        # The model cache and the network's settings are the caller's; everything of ours is scratch.
        self._env = {name: value for name, value in os.environ.items() if not name.startswith("SILICA_")}
        self._env |= {name: os.environ[name] for name in ["SILICA_ONNXRUNTIME"] if name in os.environ}
        self._env |= {"HOME": str(home), "SILICA_HOME": str(home), "SILICA_VAULT": str(folder.resolve())}

    def run(self, *arguments: str, **variables: str) -> float:
        """Returns the seconds that the command took."""
        began = time.perf_counter()
        subprocess.run([BINARY, *arguments], env=self._env | variables, check=True, stdout=PIPE)
        return time.perf_counter() - began

    def output(self, *arguments: str) -> str:
        return subprocess.check_output([BINARY, *arguments], env=self._env, encoding="utf-8")

    def measure(self, *arguments: str) -> tuple[float, int]:
        """The seconds that the command took, and its peak memory in bytes."""
        began = time.perf_counter()
        command = ["time", "--format=%M", str(BINARY), *arguments]
        done = subprocess.run(command, env=self._env, check=True, capture_output=True)
        return time.perf_counter() - began, 1024 * int(done.stderr.split()[-1])

    @contextmanager
    def serve(self, program: str = str(BINARY), **variables: str) -> Iterator[Server]:
        command = [program, "mcp", "--extended"]
        with subprocess.Popen(command, env=self._env | variables, stdin=PIPE, stdout=PIPE, encoding="utf-8") as process:
            yield Server(process)


@contextmanager
def adopted(folder: Path, index: bool = True) -> Iterator[Root]:
    """The folder with a scratch home. If it has no vault.yaml, it gets one for the while."""
    marker = folder / "vault.yaml"
    with tempfile.TemporaryDirectory() as home, ExitStack() as cleanup:
        if not marker.exists():
            marker.touch()
            cleanup.callback(marker.unlink)
        root = Root(folder, Path(home))
        if index:
            root.run("index")
        yield root


@contextmanager
def serve(folder: Path) -> Iterator[Server]:
    with adopted(folder) as root, root.serve() as server:
        yield server
