"""Ranking quality on labelled sets, and what each signal is worth.

Usage: ranking.py docs [--ablate] [--model M] BEIR_FOLDER...
       ranking.py code [--ablate] [--model M] LABELS_FOLDER TREES_FOLDER

A BEIR folder has corpus.jsonl (or .gz), queries.jsonl and qrels.tsv (or qrels/test.tsv). With a spans.jsonl of
{query_id, corpus_id, answer} it also gets answer@5 and the absence AUC. A labels folder has NAME.jsonl for each tree
NAME, with rows of {query, relevant: [{path}], secondary: [{path}]}. docs/benchmarks.md defines the measures.
"""

import argparse
import gzip
import json
import math
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean

from silica import Json, Server, adopted, serve

Figures = dict[str, float]
Table = dict[str, Figures]  # by the overrides of the weights

ABLATIONS = {
    "docs": "file=0,short_file=0 short_file=0 text=0 window=0 best_sentence=0 proximity=0 early=0 joined=0 repeat=1",
    "code": "file=0 support=0 title=0 definition=0,bare_definition=0 file_name=0 folder=0 lead=0 proximity=0 joined=0 "
    "test=1,example=1,generated=1,data=1 repeat=1 rarity=1",
}


def rows_of(path: Path) -> list[Json]:
    with gzip.open(path, "rb") if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def ndcg_at_10(ranked: list[str], gains: dict[str, int]) -> float:
    unseen = dict(gains)
    gained = sum(unseen.pop(name, 0) / math.log2(place) for place, name in enumerate(ranked[:10], 2))
    best = sum(gain / math.log2(place) for place, gain in enumerate(sorted(gains.values(), reverse=True)[:10], 2))
    return gained / best


@dataclass
class Trial:
    variants: list[str]  # overrides of the weights
    model: str


def measure(folder: Path, trial: Trial, score: Callable[[Server], Figures]) -> Table:
    with adopted(folder) as root:
        if trial.model:
            root.run("index", "--embed", SILICA_EMBEDDING_MODEL=trial.model)
        table = {}
        for variant in trial.variants:
            with root.serve(SILICA_WEIGHTS=variant) as server:
                table[variant] = score(server)
        return table


@contextmanager
def as_notes(corpus: list[Json]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for row in corpus:
            heading = "" if row["text"].startswith(row["title"]) else f"# {row['title']}\n\n"
            Path(folder, f"{row['_id']}.md").write_text(f"{heading}{row['text']}\n", encoding="utf-8")
        yield Path(folder)


def shows(hit: Json, span: Json) -> bool:
    window, answer = (" ".join(text.split()) for text in (hit["window"], span["answer"]))
    size = min(math.ceil(len(answer) / 2), 300)
    parts = (answer[at : at + size] for at in range(len(answer) - size + 1))
    return hit["path"] == f"{span['corpus_id']}.md" and any(part in window for part in parts)


class DocumentSet:
    def __init__(self, folder: Path) -> None:
        self.corpus = rows_of(next(folder.glob("corpus.jsonl*")))
        self.questions = {row["_id"]: row["text"] for row in rows_of(folder / "queries.jsonl")}
        self.spans = [row for path in folder.glob("spans.jsonl") for row in rows_of(path)]
        self.gains: dict[str, dict[str, int]] = defaultdict(dict)
        judgements = next(path for path in (folder / "qrels.tsv", folder / "qrels/test.tsv") if path.exists())
        for question, document, gain in (line.split("\t") for line in judgements.read_text().splitlines()[1:]):
            if int(gain) > 0:
                self.gains[question][f"{document}.md"] = int(gain)

    def hits(self, server: Server, question: str, **options: int) -> list[Json]:
        found: list[Json] = server.call("search", query=self.questions[question], **options)["hits"]
        return found

    def score(self, server: Server) -> Figures:
        ranked = {question: self.hits(server, question, k=10, per_doc=1) for question in self.gains}
        figures = {"nDCG@10": mean(ndcg_at_10([hit["path"] for hit in ranked[q]], self.gains[q]) for q in ranked)}
        if self.spans:
            answered = (any(shows(hit, span) for hit in self.hits(server, span["query_id"])) for span in self.spans)
            figures["answer@5"] = mean(answered)
        return figures

    def absence_auc(self) -> float:
        removed = set(sorted({span["corpus_id"] for span in self.spans})[::2])
        coverages = defaultdict(list)
        with (
            as_notes([row for row in self.corpus if row["_id"] not in removed]) as root,
            serve(root) as server,
        ):
            for span in self.spans:
                hits = self.hits(server, span["query_id"])
                coverages[span["corpus_id"] in removed].append(hits[0]["coverage"] if hits else 0)
        return mean(
            1.0 if there > gone else 0.5 * float(there == gone)
            for there in coverages[False]
            for gone in coverages[True]
        )


def score_documents(folder: Path, trial: Trial) -> Table:
    documents = DocumentSet(folder)
    with as_notes(documents.corpus) as root:
        table = measure(root, trial, documents.score)
    if documents.spans and not trial.model:
        table[""]["absence AUC"] = documents.absence_auc()
    return table


def score_tree(labels: Path, server: Server) -> Figures:
    scores = []
    for row in rows_of(labels):
        hits = server.call("search", query=row["query"], k=10)["hits"]
        gains = {label["path"]: 1 for label in row["relevant"] + row.get("secondary", [])}
        scores.append(ndcg_at_10([hit["path"] for hit in hits], gains))
    return {"nDCG@10": mean(scores)}


def score_code(labels: Path, trees: Path, trial: Trial) -> Table:
    """Means over the projects, and over each half of them: the weights were chosen on the even ones."""
    tables = [measure(trees / path.stem, trial, partial(score_tree, path)) for path in sorted(labels.glob("*.jsonl"))]
    groups = {"nDCG@10": tables, "even projects": tables[::2], "odd projects": tables[1::2]}
    return {
        variant: {name: mean(table[variant]["nDCG@10"] for table in group) for name, group in groups.items() if group}
        for variant in trial.variants
    }


def show(name: str, table: Table) -> None:
    for variant, figures in table.items():
        print(f"{name} {variant}:", "  ".join(f"{key} {value:.3f}" for key, value in figures.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["docs", "code"])
    parser.add_argument("--ablate", action="store_true", help="also run with each signal switched off")
    parser.add_argument("--model", default="", help="embed first, with this value of SILICA_EMBEDDING_MODEL")
    parser.add_argument("folders", nargs="+", type=Path)
    args = parser.parse_args()
    lane = "prose" if args.kind == "docs" else "code"
    ablations = ABLATIONS[args.kind].split() if args.ablate else []
    variants = ["", *(",".join(f"{lane}.{item}" for item in row.split(",")) for row in ablations)]
    trial = Trial(variants, args.model)
    if args.kind == "code":
        show(args.folders[0].name, score_code(args.folders[0], args.folders[1], trial))
        return
    for folder in args.folders:
        show(folder.name, score_documents(folder, trial))


if __name__ == "__main__":
    main()
