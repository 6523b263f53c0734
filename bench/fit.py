"""Fits the ranking's weights, and measures them on projects that they were not fitted on.

Usage: fit.py issues [--model M] LABELS_FOLDER TREES_FOLDER
       fit.py questions LABELS_FOLDER TREES_FOLDER [LABELS_FOLDER TREES_FOLDER ...]

A labels folder has NAME.jsonl for each tree NAME, with rows of {query, relevant: [{path, start, end}]}. Only issues
need `start` and `end`, the lines of a function that the fix changed. Trees whose names differ only in a version, such
as shop-1.0 and shop-2.1, are one project. It needs numpy and scipy.

A score is a weighted sum of signals, which `explain` gives for each hit. The weights are those of a conditional logit
model: they make the labelled hits likely among each query's candidates. For each project in turn they are fitted on
the others, and the program searches that project with them. The last line has the weights fitted on all projects.

With --model nothing is fitted: the weights that the program has are measured with and without vectors.
"""

import argparse
import re
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np
from ranking import ndcg_at_10, rows_of
from scipy.optimize import minimize
from silica import Json, Root, adopted

Weights = dict[str, float]
Figures = dict[str, float]

ISSUE_SIGNALS = (
    "text title prose presence name owner file file_title path siblings definition in_output qualified owner_named "
    "file_named line_named frame message pairs callee reached tests function calls non_constructor"
)
QUESTION_SIGNALS = "text file support title definition file_name folder lead proximity"


@dataclass
class Tree:
    name: str
    group: str  # the labels folder
    rows: list[Json]
    root: Root

    @property
    def project(self) -> str:
        return re.sub(r"-[\d.]+$", "", self.name)

    def search(self, variables: str, **options: object) -> list[tuple[Json, list[Json]]]:
        with self.root.serve(SILICA_WEIGHTS=variables) as server:
            return [(row, server.call("search", query=row["query"], **options)["hits"]) for row in self.rows]


@dataclass
class Sample:
    signals: list[list[float]]  # for each candidate
    is_right: list[bool]


@dataclass
class Task:
    prefix: str  # of the weights' names in SILICA_WEIGHTS
    start: Weights  # The candidates are gathered with these, and the fit is pulled towards them.
    pull: float
    samples: Callable[["Task", Tree], list[Sample]]
    judge: Callable[[Json, list[Json]], Figures]
    rescale: Callable[[Weights], Weights]

    def variables(self, weights: Weights) -> str:
        return ",".join(f"{self.prefix}.{name}={value:.2f}" for name, value in weights.items())


def function_of(row: Json, hit: Json) -> int | None:
    """Which of the changed functions holds the middle of the hit's window."""
    middle = hit["line"] + hit["window"].count("\n") / 2
    holding = (
        number
        for number, label in enumerate(row["relevant"])
        if label["path"] == hit["path"] and label.get("start", 0) <= middle <= label.get("end", 0)
    )
    return next(holding, None)


def issue_samples(task: Task, tree: Tree) -> list[Sample]:
    # Replies have two decimals, and larger weights keep more of each signal's.
    large = {name: 100 * weight for name, weight in task.start.items()}
    samples = []
    for row, hits in tree.search(task.variables(large | {"repeat": 0, "role": 0.01}), k=300, width=80, explain=True):
        source = [hit for hit in hits if "role" not in hit["explain"]]
        signals = [[hit["explain"].get(name, 0) / large[name] for name in large] for hit in source]
        samples.append(Sample(signals, [function_of(row, hit) is not None for hit in source]))
    return samples


def judge_issue(row: Json, hits: list[Json]) -> Figures:
    found = [function_of(row, hit) for hit in hits]
    first_files = list(dict.fromkeys(hit["path"] for hit in hits))[:5]
    return {
        "function Acc@10": len(set(found) - {None}) == sum("start" in label for label in row["relevant"]),
        "function MRR": next((1 / rank for rank, each in enumerate(found, 1) if each is not None), 0),
        "file Acc@5": all(label["path"] in first_files for label in row["relevant"]),
    }


def labelled_files(row: Json) -> dict[str, int]:
    return {label["path"]: 1 for label in row["relevant"] + row.get("secondary", [])}


def question_samples(task: Task, tree: Tree) -> list[Sample]:
    samples = []
    for row, hits in tree.search(task.variables(task.start), k=40, per_doc=1, explain=True):
        if " " not in row["query"]:
            continue  # A bare name is decided by `bare_definition`.
        code = [hit for hit in hits if "span" in hit]
        signals = []
        for hit in code:
            parts = hit["explain"]
            kept_for_role = hit["score"] / max(hit["score"] - parts.get("role", 0), 0.01)
            signals.append([kept_for_role * parts.get(name, 0) / weight for name, weight in task.start.items()])
        samples.append(Sample(signals, [hit["path"] in labelled_files(row) for hit in code]))
    return samples


def judge_question(row: Json, hits: list[Json]) -> Figures:
    return {"nDCG@10": ndcg_at_10([hit["path"] for hit in hits], labelled_files(row))}


def beside_prose(weights: Weights) -> Weights:
    """Prose is ranked in the same list, and there too a text with every word once scores 1."""
    return {name: value / (weights["text"] + weights["file"]) for name, value in weights.items()}


TASKS = {
    "issues": Task(
        "report", dict.fromkeys(ISSUE_SIGNALS.split(), 0.5) | {"text": 2}, 0.01, issue_samples, judge_issue, dict
    ),
    "questions": Task(
        "code",
        dict.fromkeys(QUESTION_SIGNALS.split(), 0.25) | {"text": 0.5, "file": 0.5},
        0.3,
        question_samples,
        judge_question,
        beside_prose,
    ),
}


def fit(task: Task, samples: Iterable[Sample]) -> Weights:
    usable = [sample for sample in samples if any(sample.is_right)]
    signals = np.vstack([sample.signals for sample in usable])
    wanted = np.concatenate([np.array(sample.is_right) / sum(sample.is_right) for sample in usable])
    sizes = [len(sample.is_right) for sample in usable]
    firsts = np.cumsum([0, *sizes[:-1]])
    start = np.array(list(task.start.values()))

    def loss_and_slope(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = signals @ weights
        scores -= np.repeat(np.maximum.reduceat(scores, firsts), sizes)
        scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), firsts)), sizes)
        # Only the weights' proportions are pulled, since their scale changes no order.
        away = weights - start * (weights @ start) / (start @ start)
        loss = -(wanted @ scores) / len(usable) + task.pull * (away @ away) / 2
        return loss, signals.T @ (np.exp(scores) - wanted) / len(usable) + task.pull * away

    best = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", bounds=[(0, None)] * len(start)).x
    return task.rescale(dict(zip(task.start, best.tolist(), strict=True)))


def means(rows: list[Figures]) -> Figures:
    return {name: mean(float(row[name]) for row in rows) for name in rows[0]}


def show(name: str, rows: list[Figures]) -> None:
    print(f"{name} ({len(rows)}):", "  ".join(f"{key} {value:.3f}" for key, value in means(rows).items()), flush=True)


def measure(task: Task, tree: Tree, variables: str) -> list[Figures]:
    return [task.judge(row, hits) for row, hits in tree.search(variables, k=10)]


def cross_validate(task: Task, trees: list[Tree]) -> None:
    samples = [(tree.project, sample) for tree in trees for sample in task.samples(task, tree)]
    results: dict[str, dict[str, list[Figures]]] = {}
    for project in dict.fromkeys(tree.project for tree in trees):
        weights = fit(task, (sample for other, sample in samples if other != project))
        for tree in (tree for tree in trees if tree.project == project):
            rows = measure(task, tree, task.variables(weights))
            results.setdefault(tree.group, {}).setdefault(project, []).extend(rows)
    for group, projects in results.items():
        largest = max(projects, key=lambda project: len(projects[project]))
        for project, rows in projects.items():
            show(project, rows)
        show(f"{group}, all queries", [row for rows in projects.values() for row in rows])
        show(f"{group}, all but {largest}", [row for name in projects if name != largest for row in projects[name]])
        show(f"{group}, mean of projects", [means(rows) for rows in projects.values()])
    print(task.variables(fit(task, (sample for _, sample in samples))))


def compare_vectors(task: Task, trees: list[Tree], model: str) -> None:
    show("without vectors", [row for tree in trees for row in measure(task, tree, "")])
    for tree in trees:
        tree.root.run("index", "--embed", SILICA_EMBEDDING_MODEL=model)
    show("with vectors", [row for tree in trees for row in measure(task, tree, "")])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("--model", default="", help="a value of SILICA_EMBEDDING_MODEL")
    parser.add_argument("folders", nargs="+", type=Path)
    args = parser.parse_args()
    with ExitStack() as cleanup:
        trees = [
            Tree(path.stem, labels.name, rows_of(path), cleanup.enter_context(adopted(sources / path.stem)))
            for labels, sources in zip(args.folders[::2], args.folders[1::2], strict=True)
            for path in sorted(labels.glob("*.jsonl"))
            if (sources / path.stem).is_dir()
        ]
        if args.model:
            compare_vectors(TASKS[args.task], trees, args.model)
        else:
            cross_validate(TASKS[args.task], trees)


if __name__ == "__main__":
    main()
