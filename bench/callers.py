"""code-pack's callers against Python's own `ast`, and its speed against ripgrep.

Usage: callers.py TREE

For 200 seeded top-level functions that another file imports and calls, it counts how many of those files are among the
pack's callers. Imports are followed through re-exports.
"""

import ast
import random
import statistics
import subprocess
import sys
import time
import warnings
from collections import defaultdict
from pathlib import Path

from silica import serve

Name = tuple[str, str]  # module, name
SAMPLE = 200


class Module:
    def __init__(self, path: Path, tree: ast.Module) -> None:
        self.path = path.as_posix()
        self.name = ".".join(path.parent.parts if path.stem == "__init__" else path.with_suffix("").parts)
        self.functions = {node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)}
        self.imports: dict[str, list[Name]] = defaultdict(list)
        self.calls: set[str] = set()
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                above = path.parts[: len(path.parts) - node.level] if node.level else ()
                source = ".".join([*above, *([node.module] if node.module else [])])
                for alias in node.names:
                    self.imports[alias.asname or alias.name].append((source, alias.name))
            elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                self.calls.add(node.func.id)


def origins(modules: dict[str, Module], wanted: Name, seen: frozenset[Name] = frozenset()) -> set[Name]:
    module, name = modules.get(wanted[0]), wanted[1]
    if module is None or wanted in seen:
        return set()
    if name in module.functions:
        return {wanted}
    sources = module.imports.get(name) or [(source, name) for source, _ in module.imports.get("*", [])]
    return {origin for source in sources for origin in origins(modules, source, seen | {wanted})}


def true_callers(root: Path) -> dict[str, set[str]]:
    warnings.simplefilter("ignore")
    parsed = (Module(path.relative_to(root), ast.parse(path.read_bytes())) for path in sorted(root.rglob("*.py")))
    modules = {module.name: module for module in parsed}
    callers = defaultdict(set)
    for module in modules.values():
        for called in module.calls:
            for source, name in origins(modules, (module.name, called)):
                if source != module.name:
                    callers[f"{modules[source].path}#{name}"].add(module.path)
    return callers


def ripgrep_seconds(root: Path, word: str) -> float:
    began = time.perf_counter()
    subprocess.run(["rg", "-i", "-c", "-F", word, "."], cwd=root, stdout=subprocess.DEVNULL, check=False)
    return time.perf_counter() - began


def main() -> None:
    root = Path(sys.argv[1])
    truth = true_callers(root)
    targets = random.Random(1).sample(sorted(truth), min(SAMPLE, len(truth)))
    wanted = sum(len(truth[target]) for target in targets)
    with serve(root) as server:
        for budget in (2_000_000, 24_000):
            listed = proven = 0
            ratios = []
            for target in targets:
                pack = server.call("code_pack", target=target, budget_chars=budget)
                assert len(pack["text"]) <= budget
                ratios.append(server.last_seconds / ripgrep_seconds(root, target.split("#")[1]))
                paths = [label.rsplit(":", 1)[0] for label in pack["sections"].get("callers", [])]
                listed += len(truth[target] & set(paths))
                proven += len(truth[target] & set(paths[: pack.get("callers_proven", 0)]))
            print(f"budget {budget}: of {wanted} files {listed / wanted:.1%} listed, {proven / wanted:.1%} proven")
            median, p95 = statistics.median(ratios), statistics.quantiles(ratios, n=20)[-1]
            print(f"  time over rg's: median {median:.2f}, p95 {p95:.2f}, most {max(ratios):.2f}")


if __name__ == "__main__":
    main()
