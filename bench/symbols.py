"""How many of the functions, methods and classes that Universal Ctags finds are our symbols too, by language.

Usage: symbols.py [--misses] TREE...

A tag counts as found if a symbol of its name spans its line.
"""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from silica import Json, serve

LANGUAGES = "C,C++,C#,Elixir,Go,Haskell,Java,JavaScript,Julia,Kotlin,Lua,PHP,Python,Ruby,Rust,Sh,TypeScript"
KINDS = {"function", "func", "method", "singletonMethod", "generator", "class", "struct", "interface", "trait"}


def tags_of(tree: Path, paths: list[str]) -> Iterator[Json]:
    command = [
        "ctags",
        "--output-format=json",
        "--fields=NFnKl",
        "--extras=-{anonymous}",
        f"--languages={LANGUAGES}",
        "-L",
        "-",
    ]
    output = subprocess.run(
        command, cwd=tree, input="\n".join(paths), capture_output=True, text=True, errors="replace", check=True
    )
    for line in output.stdout.splitlines():
        tag = json.loads(line)
        if tag.get("name") == "<lambda>":  # Kotlin's parser does not mark these as anonymous.
            continue
        # Ctags calls Python's methods members, as it does other languages' fields.
        if tag.get("kind") in KINDS or (tag.get("kind"), tag.get("language")) == ("member", "Python"):
            yield tag


def plain(name: str) -> str:
    return re.sub(r"[\s`]", "", re.split(r"\.|::", name)[-1])


def main() -> None:
    found: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for tree in (Path(name) for name in sys.argv[1:] if name != "--misses"):
        with serve(tree) as server:
            by_path = defaultdict(list)
            for tag in tags_of(tree, server.indexed_files()):
                by_path[tag["path"]].append(tag)
            for path, tags in by_path.items():
                spans = defaultdict(list)
                for row in server.outline(path):
                    spans[plain(row["title"])].append(range(row["line"], row.get("end_line", 0) + 1))
                for tag in tags:
                    is_found = any(tag["line"] in span for span in spans[plain(tag["name"])])
                    total[tag["language"]] += 1
                    found[tag["language"]] += is_found
                    if not is_found and "--misses" in sys.argv:
                        print("miss", tag["language"], tag["name"], f"{tree / path}:{tag['line']}", sep="\t")
    print("| Language | Tags | Found |\n|---|---|---|")
    for language in sorted(total):
        print(f"| {language} | {total[language]:,} | {found[language] / total[language]:.1%} |")
    print(f"| All | {total.total():,} | {found.total() / total.total():.1%} |")


if __name__ == "__main__":
    main()
