"""How often the first hit is right, by its coverage and by the kind and length of the query.

Usage: coverage_advice.py BEIR_FOLDER... -- LABELS_FOLDER TREES_FOLDER [LABELS_FOLDER TREES_FOLDER ...]

ranking.py describes both kinds of folder. A hit is right if its file is labelled.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ranking import DocumentSet, as_notes, rows_of
from silica import Json, serve

Outcome = tuple[str, float, bool]  # the kind of query, the first hit's coverage, and whether it is right
BANDS = [(0, 0.4), (0.4, 0.7), (0.7, 1.01)]


def kind_of(query: str, subject: str) -> str:
    words = len(query.split())
    length = "1 to 3" if words <= 3 else "4 to 15" if words <= 15 else "over 15"
    return "pasted issues" if "\n" in query.strip() else f"{subject}, {length} words"


def outcome(kind: str, hits: list[Json], right: set[str]) -> Iterator[Outcome]:
    for hit in hits[:1]:
        yield kind, hit["coverage"], hit["path"] in right


def document_outcomes(folder: Path) -> Iterator[Outcome]:
    documents = DocumentSet(folder)
    with as_notes(documents.corpus) as root, serve(root) as server:
        for question, gains in documents.gains.items():
            kind = kind_of(documents.questions[question], "documents")
            yield from outcome(kind, documents.hits(server, question), set(gains))


def code_outcomes(labels: Path, trees: Path) -> Iterator[Outcome]:
    for path in sorted(labels.glob("*.jsonl")):
        with serve(trees / path.stem) as server:
            for row in rows_of(path):
                right = {label["path"] for label in row["relevant"] + row.get("secondary", [])}
                yield from outcome(
                    kind_of(row["query"], "code"), server.call("search", query=row["query"])["hits"], right
                )


def main() -> None:
    border = sys.argv.index("--")
    code = [Path(name) for name in sys.argv[border + 1 :]]
    outcomes = [each for name in sys.argv[1:border] for each in document_outcomes(Path(name))]
    outcomes += [each for pair in zip(code[::2], code[1::2], strict=True) for each in code_outcomes(*pair)]
    by_kind: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for kind, coverage, is_right in outcomes:
        by_kind[kind].append((coverage, is_right))
    for kind, rows in sorted(by_kind.items()):
        bands = [[is_right for coverage, is_right in rows if low <= coverage < high] for low, high in BANDS]
        print(kind, *(f"{sum(band)} of {len(band)}" for band in bands), sep=" | ")


if __name__ == "__main__":
    main()
