"""Whether a symbol's name finds its definition.

Usage: definitions.py TREE...

From each tree it draws 50 seeded names of functions, methods and types that have one definition. The bare name should
put that definition first; the name in plain words should put it among the first five hits.
"""

import random
import re
import sys
from collections import defaultdict
from pathlib import Path

from silica import Json, Server, serve

NAMES_PER_TREE = 50
KINDS = {"function", "method", "class", "struct", "interface", "trait", "enum", "type"}


def single_definitions(server: Server) -> dict[str, tuple[str, str]]:
    found = defaultdict(list)
    for path in server.indexed_files():
        for row in server.outline(path):
            if row.get("kind") not in (None, "prototype", "impl"):
                found[row["title"].split(".")[-1]].append((path, row))
    return {
        name: (places[0][0], places[0][1]["title"])
        for name, places in found.items()
        if len(places) == 1 and places[0][1]["kind"] in KINDS and re.fullmatch(r"\w+", name)
    }


def plain_words(name: str) -> str:
    return " ".join(re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", name)).lower()


def places_of(reply: Json) -> list[tuple[str, str]]:
    return [(hit["path"], hit["section"]) for hit in reply.get("hits", [])]


def main() -> None:
    names = first = in_five = 0
    for tree in sys.argv[1:]:
        with serve(Path(tree)) as server:
            places = single_definitions(server)
            for name in random.Random(1).sample(sorted(places), min(NAMES_PER_TREE, len(places))):
                is_first = places_of(server.call("search", query=name))[:1] == [places[name]]
                is_in_five = places[name] in places_of(server.call("search", query=plain_words(name)))
                names, first, in_five = names + 1, first + is_first, in_five + is_in_five
                if not (is_first and is_in_five):
                    print("missed", "in words" if is_first else "bare", name, places[name][0], file=sys.stderr)
    print(f"{names} names: bare and first {first / names:.1%}; in words and in the first five {in_five / names:.1%}")


if __name__ == "__main__":
    main()
