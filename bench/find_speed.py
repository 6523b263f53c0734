"""How long `find` takes, as a ratio to the same ripgrep command in the same run. docs/benchmarks.md has the method."""

import argparse
import random
import re
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from report import Row, ratios
from silica import Root, Server, adopted

NAMES = 40
REGEXES_WITHOUT_LITERAL = [r"[A-Z]{6}[0-9]{3}", r"\d{3}\.\d{3}\.\d+", r"\b[a-z]{25,}\b", r"\w+\s+\w+\(\w{30}\)"]


def sample_symbols(server: Server, count: int) -> list[tuple[str, str]]:
    """The path and title of one symbol from each of some files, drawn with a fixed seed."""
    dice = random.Random(1)
    paths = server.indexed_files()
    dice.shuffle(paths)
    symbols: list[tuple[str, str]] = []
    for path in paths:
        titles = [row["title"] for row in server.outline(path) if "kind" in row]
        if titles and re.search(r"\w$", title := dice.choice(titles)):
            symbols.append((path, title))
        if len(symbols) == count:
            break
    return symbols


def own_name(title: str) -> str:
    return re.split(r"\W", title)[-1]


def ripgrep_seconds(tree: Path, *arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run(["rg", "-n", *arguments], cwd=tree, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=False)
    return time.perf_counter() - began


def find_rows(name: str, tree: Path, root: Root) -> Iterator[Row]:
    with root.serve() as server:
        symbols = sample_symbols(server, NAMES)
        names = [own_name(symbol) for _, symbol in symbols]
        kinds = [
            ("an identifier", names, "", ["-w", "-F"]),
            ("part of an identifier", [each[1:] for each in names if len(each) > 1][:10], "substring", ["-F"]),
            ("a regex with no literal", 3 * REGEXES_WITHOUT_LITERAL, "regex", []),
        ]
        for kind, patterns, switch, flags in kinds:
            warm, shell, ripgrep = [], [], []
            server.call("find", pattern="warm")
            for pattern in patterns:
                server.call("find", pattern=pattern, **{switch: True} if switch else {})
                warm.append(server.last_seconds)
                shell.append(root.run("find", *[f"--{switch}"] if switch else [], "--", pattern))
                ripgrep.append(ripgrep_seconds(tree, *flags, "--", pattern))
            yield ratios(f"Warm MCP find of {kind}", name, warm, ripgrep)
            yield ratios(f"Shell find of {kind}", name, shell, ripgrep)
        warm, ripgrep = [], []
        for path, title in symbols:
            if "total" in server.call("find", pattern=f"{path}#{title}", symbol=True):
                warm.append(server.last_seconds)
                ripgrep.append(ripgrep_seconds(tree, "-w", "-F", "--", own_name(title)))
        yield ratios("Warm MCP find of a symbol's uses", name, warm, ripgrep)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", type=Path, nargs="+")
    for tree in parser.parse_args().trees:
        with adopted(tree) as root:
            for row in find_rows(tree.name, tree, root):
                print(row.measure, row.subject, row.text(), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
