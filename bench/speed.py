"""Speed and memory, as ratios to peers in the same run. docs/benchmarks.md has the method.

Each row of a file of questions is JSON with a `query`. The trees get a small file and a vault.yaml for the while.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median

import peers
from find_speed import find_rows
from ranking import as_notes, rows_of
from report import Row, ratios, write_report
from scale import branch_rows, million_rows, stall_rows
from silica import BINARY, Root, Server, adopted

MIB = 1 << 20


def floor_of(tree: Path, server: Server) -> float:
    paths = "".join(f"{path}\n" for path in server.indexed_files())
    return float(subprocess.check_output([BINARY.parent / "bench/parse-floor"], cwd=tree, input=paths, text=True))


def edits(tree: Path, server: Server, count: int) -> Iterator[float]:
    path = tree / "speed_probe.py"
    try:
        for number in range(count):
            word = "zyx" + "".join(chr(ord("a") + int(digit)) for digit in str(number)) + "probe"
            time.sleep(0.1)
            began = time.perf_counter()
            path.write_text(f"def {word}():\n    return {number}\n")
            hits = server.call("search", query=word)["hits"]
            yield time.perf_counter() - began
            assert hits[0]["path"] == path.name
    finally:
        path.unlink()


def idle_rows(name: str, server: Server) -> Iterator[Row]:
    process = Path(f"/proc/{server.pid}")

    def ticks() -> int:
        return sum(map(int, (process / "stat").read_text().split()[13:15]))

    time.sleep(3)
    before = ticks()
    time.sleep(5)
    yield Row("Idle server: CPU in 5 s", name, 1000 * (ticks() - before) / os.sysconf("SC_CLK_TCK"), "ms")
    watches = sum(path.read_text().count("inotify wd:") for path in (process / "fdinfo").iterdir())
    folders = {folder for path in server.indexed_files() for folder in Path(path).parents}
    yield Row("Idle server: watches", name, watches / len(folders), "for each folder with an indexed file below it")


def search_rows(name: str, tree: Path, root: Root, questions: list[str], warm: list[float]) -> Iterator[Row]:
    """Fills `warm` with the seconds of the warm searches."""
    questions = questions * (1 + 30 // len(questions))
    pairs = [(root.run("search", question), peers.ripgrep(tree, question)) for question in questions]
    ripgrep = [theirs for _, theirs in pairs]
    yield ratios("Shell search", name, [ours for ours, _ in pairs], ripgrep)
    with root.serve() as server:
        for question in 2 * questions:
            server.call("search", query=question)
            warm.append(server.last_seconds)
        del warm[: len(questions)]
        yield ratios("Warm MCP search", name, warm, ripgrep)
        yield ratios("Edit, then an MCP search", name, list(edits(tree, server, 40)), ripgrep)
        yield from idle_rows(name, server)
    with root.serve(SILICA_WATCH="0") as server:
        walks = []
        for question in questions:
            server.call("search", query=question)
            walks.append(server.last_seconds)
        yield ratios("Warm MCP search, walking", name, walks, ripgrep)


def first_answers(name: str, tree: Path, questions: list[str]) -> Iterator[Row]:
    """A question every half second, until the index is built or a minute is over."""
    with adopted(tree, index=False) as root, root.serve() as server:
        waits, with_hits = [], []
        began = time.perf_counter()
        for question in cycle(questions):
            reply = server.call("search", query=question)
            waits.append(server.last_seconds)
            if reply["hits"]:
                with_hits.append(time.perf_counter() - began)
            if reply["index"]["pending"] == 0 or time.perf_counter() - began > 60:
                break
            time.sleep(0.5)
    yield Row("During the first index", name, with_hits[0], "s to the first hit")
    yield Row("During the first index", name, max(waits), "s for the slowest answer")


def python_searches(tree: Path, home: Path, questions: list[str]) -> list[float]:
    with Root(tree, home).serve(str(peers.PYTHON_TOOL), SILICA_INDEX_CODE="1") as server:
        server.initialize()
        seconds = []
        for question in questions[:12]:
            assert server.call("search", query=question)["hits"]
            seconds.append(server.last_seconds)
    return seconds[1:]


def peer_rows(
    name: str, tree: Path, ours: float, model: Path, warm: list[float], questions: list[str]
) -> Iterator[Row]:
    script = Path(peers.__file__)
    commands: dict[str, list[str | Path]] = {
        "version 0.11": ["env", "SILICA_INDEX_CODE=1", "SILICA_HOME={home}", peers.PYTHON_TOOL, "index"],
        "semble": [sys.executable, script, "semble", tree, model],
        "tantivy": [sys.executable, script, "tantivy", tree],
    }
    for peer, command in commands.items():
        with tempfile.TemporaryDirectory() as home:
            words = [str(word).replace("{home}", home) for word in command]
            yield Row("Cold index", name, ours / peers.seconds_of(*words, cwd=tree, home=Path(home)), f"× {peer}")
            if peer == "version 0.11":
                yield ratios("Warm MCP search", name, warm, python_searches(tree, Path(home), questions), peer)


def tree_rows(name: str, tree: Path, questions: list[str], model: Path | None) -> Iterator[Row]:
    peers.ripgrep(tree, "warm")
    yield from first_answers(name, tree, questions)
    with adopted(tree, index=False) as root:
        seconds, peak = root.measure("index")
        yield Row("Cold index: peak memory", name, peak / MIB, "MiB")
        yield Row("Index on disk", name, sum(path.stat().st_size for path in root.home.rglob("*.seg")) / MIB, "MiB")
        with root.serve() as server:
            yield Row("Cold index", name, seconds / floor_of(tree, server), "× the floor")
        warm: list[float] = []
        yield from search_rows(name, tree, root, questions, warm)
        yield from find_rows(name, tree, root)
        yield from stall_rows(name, tree, root, questions)
        yield from branch_rows(name, tree, root, seconds)
        if model:
            yield from peer_rows(name, tree, seconds, model, warm, questions)


def pdf_row(source: Path) -> Row:
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder)
        files = [shutil.copy(path, tree) for path in source.rglob("*.pdf")]
        for _ in range(5):
            with adopted(tree, index=False) as root:
                ours.append(root.run("index"))
            began = time.perf_counter()
            for file in files:
                subprocess.run(["pdftotext", file, "-"], capture_output=True, check=False)
            theirs.append(time.perf_counter() - began)
    return Row("Cold index", f"{len(files)} PDFs", median(ours) / median(theirs), "× pdftotext")


def growth_rows(folder: Path) -> Iterator[Row]:
    corpus = rows_of(next(folder.glob("corpus.jsonl*")))
    questions = [row["text"] for row in rows_of(folder / "queries.jsonl")][:200]
    figures = []
    for copies in (1, 10):
        rows = [row | {"_id": f"{copy}-{row['_id']}"} for copy in range(copies) for row in corpus]
        with as_notes(rows) as tree, adopted(tree, index=False) as root:
            built = median(root.run("index", "--rebuild") for _ in range(3))
            with root.serve() as server:
                searches = []
                for question in questions:
                    server.call("search", query=question)
                    searches.append(server.last_seconds)
            figures.append((built, median(searches)))
    for measure, few, many in zip(["index", "search"], *figures, strict=True):
        yield Row(f"Ten times the documents: {measure}", folder.name, many / few, "× as long")


def all_rows(arguments: argparse.Namespace) -> Iterator[Row]:
    for place, (name, tree, questions) in enumerate(arguments.tree):
        model = arguments.model.resolve() if arguments.model and place == 0 else None
        yield from tree_rows(name, Path(tree).resolve(), [row["query"] for row in rows_of(Path(questions))], model)
    if arguments.million:
        sources, questions = map(Path, arguments.million)
        yield from million_rows(sources, [row["query"] for row in rows_of(questions)])
    if arguments.pdfs:
        yield pdf_row(arguments.pdfs)
    if arguments.documents:
        yield from growth_rows(arguments.documents)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tree", nargs=3, action="append", default=[], metavar=("NAME", "FOLDER", "QUESTIONS"))
    parser.add_argument("--model", type=Path, help="semble's model; with it, the peers index the first tree too")
    parser.add_argument("--million", nargs=2, metavar=("FOLDER", "QUESTIONS"), help="sources to cut into small files")
    parser.add_argument("--pdfs", type=Path, help="a folder with PDFs")
    parser.add_argument("--documents", type=Path, help="a BEIR folder, to multiply")
    parser.add_argument("--print-only", action="store_true", help="leave the docs alone")
    arguments = parser.parse_args()
    rows = []
    for row in all_rows(arguments):
        print(row.measure, row.subject, row.text(), sep=" | ", flush=True)
        rows.append(row)
    if not arguments.print_only:
        write_report(rows)


if __name__ == "__main__":
    main()
