"""The rows of speed.py on worktrees, branches, stalls and a million files."""

import shutil
import tempfile
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import peers
from report import Row, ratios
from silica import Root, Server, adopted


def until_ready(server: Server) -> float:
    began = time.perf_counter()
    while server.call("search", query="zyxprobe")["index"]["pending"] > 0:
        time.sleep(0.005)
    return time.perf_counter() - began


def branch_rows(name: str, tree: Path, root: Root, cold_seconds: float) -> Iterator[Row]:
    """A copy of the tree shares its home. The other branch has one more line in every tenth indexed source file."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(tree, Path(folder) / "worktree", symlinks=True)
        clone = Root(copy, root.home)
        yield Row("A new worktree", name, clone.run("index") / cold_seconds, "× a cold index")
        with clone.serve() as server:
            paths = [copy / path for path in server.indexed_files() if path.endswith((".py", ".c"))][::10]
            first = {path: path.read_bytes() for path in paths}

            def switch(ending: bytes) -> float:
                time.sleep(3)
                for path, content in first.items():
                    path.write_bytes(content + ending)
                return until_ready(server)

            pairs = [(switch(b"\n" * lines), switch(b"")) for lines in (1, 2, 3)]
        yield Row("Back to a branch", name, median(back / away for away, back in pairs), "× indexing its changes")


def slow_pdf(pages: int = 3000) -> bytes:
    """Each page draws the same half a million strokes. A reader rebuilds the table of offsets that this file lacks."""
    strokes = zlib.compress(b"10 10 m 500 700 l S\n" * 500_000)
    kids = b" ".join(b"%d 0 R" % (4 + page) for page in range(pages))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Count %d /Kids [%b] >>" % (pages, kids),
        b"<< /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (len(strokes), strokes),
        *[b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 3 0 R >>"] * pages,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"


@contextmanager
def disturbed(tree: Path) -> Iterator[None]:
    """The tree gets a slow PDF, and a log of 3 MB that gains ten lines a second."""
    log, pdf = tree / "speed_probe.log", tree / "speed_probe.pdf"
    lines = (f"12:00:{i % 60:02} INFO request {i * 2654435761:x} served /api/items/{i}\n" for i in range(1 << 30))
    done = threading.Event()

    def append() -> None:
        with log.open("a", buffering=1) as file:
            while not done.wait(0.1):
                file.write(next(lines))

    log.write_text("".join(islice(lines, 50_000)))
    pdf.write_bytes(slow_pdf())
    writer = threading.Thread(target=append)
    writer.start()
    try:
        yield
    finally:
        done.set()
        writer.join()
        log.unlink()
        pdf.unlink()


def search_times(server: Server, questions: list[str], count: int, pause: float = 0) -> list[float]:
    seconds = []
    for question in islice(cycle(questions), count):
        time.sleep(pause)
        server.call("search", query=question)
        seconds.append(server.last_seconds)
    return seconds


def stall_rows(name: str, tree: Path, root: Root, questions: list[str]) -> Iterator[Row]:
    """A server waits once for a large file that is new to it, so the first second is counted apart."""
    with root.serve() as server:
        quiet = search_times(server, questions, 400, pause=0.01)[100:]
        with disturbed(tree):
            first = search_times(server, questions, 10, pause=0.1)
            busy = search_times(server, questions, 1000, pause=0.01)
            assert server.call("search", query="served")["index"]["pending"] > 0
    measure = "Beside a growing log and a slow PDF"
    yield Row(measure, name, max(busy) / median(quiet), "× the quiet median for the slowest of 1,000")
    yield Row(measure, name, max(first), "s once, when they appear")


def small_files(sources: Path) -> Iterator[tuple[str, bytes]]:
    """Yields pieces of at least 400 bytes that end where a top-level block does, each with its file's name."""
    for path in cycle(sorted(path for path in sources.rglob("*") if path.suffix in (".c", ".py") and path.is_file())):
        end = b"\n}\n" if path.suffix == ".c" else b"\n\n\n"
        piece = b""
        for block in path.read_bytes().split(end):
            piece += block + end
            if len(piece) >= 400:
                if len(piece) <= 1500:
                    yield path.name, piece
                piece = b""


def add_small_files(tree: Path, pieces: Iterator[tuple[str, bytes]], numbers: range) -> None:
    for number, (name, content) in zip(numbers, pieces, strict=False):
        folder = tree / f"d{number // 10_000}/d{number // 100 % 100}"
        if number % 100 == 0:
            folder.mkdir(parents=True)
        (folder / f"{number % 100}_{name}").write_bytes(content)


def million_rows(sources: Path, questions: list[str], count: int = 1_000_000) -> Iterator[Row]:
    """The files take 4 GB of /dev/shm, since a page cache may hold a tenth of them and not all."""
    name = f"{count:,} files"
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        tree, pieces = Path(folder), small_files(sources)
        add_small_files(tree, pieces, range(count // 10))
        with adopted(tree, index=False) as root:
            tenth = root.run("index")
        add_small_files(tree, pieces, range(count // 10, count))
        with adopted(tree, index=False) as root:
            yield Row("Cold index", name, root.run("index") / tenth, "× a tenth of them")
            ripgrep = [peers.ripgrep(tree, question) for question in questions[:3]]
            with root.serve() as server:
                until_ready(server)
                warm = search_times(server, questions, 2 * len(questions))[len(questions) :]
                yield ratios("Warm MCP search", name, warm, ripgrep)
                status = dict(line.split(":") for line in Path(f"/proc/{server.pid}/status").read_text().splitlines())
                for field, what in [("VmHWM", "at its peak, with the mapped index"), ("RssAnon", "of heap")]:
                    yield Row("Server's memory", name, int(status[field].split()[0]) / 1024, f"MiB {what}")
