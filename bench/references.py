"""`find --symbol` against what real compilers bind each identifier to, and against ripgrep.

Usage: references.py fetch PROJECT TREE
       references.py truth LANGUAGE TREE OUT.json [--seed N]
       references.py score TREE TRUTH.json [--errors]

`fetch` unpacks one of PROJECTS. `truth` takes any tree, and samples 200 of its symbols that have a use. A use is a line
with an identifier that binds to that very declaration, and the overloads of a name in one type are one symbol. The jars
or Python packages that a tree needs go in the folder TREE.deps beside it.
"""

import argparse
import ast
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from silica import Json, Server, serve

Place = tuple[str, int]  # path, line
SAMPLE = 200
PROGRAMS = Path(__file__).resolve().parent / "references"
TOOLS = PROGRAMS.parent.parent / "build/references"
TYPESCRIPT = "typescript@5.6.3"
JEDI = ["jedi==0.19.2", "parso==0.8.4"]
MAVEN_COPY = "org.apache.maven.plugins:maven-dependency-plugin:2.8:copy"
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
# Standard libraries have methods of these names, so one declaration in a project is enough for a clash.
COMMON = {"add", "append", "clear", "close", "contains", "copy", "equals", "error", "format", "get", "has", "items"}
COMMON |= {"keys", "len", "name", "next", "pop", "push", "put", "read", "remove", "set", "size", "string", "tostring"}
COMMON |= {"update", "value", "values", "write"}


class Project(NamedTuple):
    language: str
    package: str
    needs: tuple[str, ...] = ()


# The last of each language is kept unseen. The others have had their errors mended.
PROJECTS = {
    "gin": Project("go", "github.com/gin-gonic/gin@v1.8.1"),
    "bbolt": Project("go", "go.etcd.io/bbolt@v1.3.11"),
    "gson": Project(
        "java", "com.google.code.gson:gson:2.11.0", ("com.google.errorprone:error_prone_annotations:2.27.0",)
    ),
    "jsoup": Project("java", "org.jsoup:jsoup:1.18.1", ("org.jspecify:jspecify:0.3.0",)),
    "rxjs": Project("typescript", "rxjs@7.8.1"),
    "mobx": Project("typescript", "mobx@6.13.5"),
    "immer": Project("typescript", "immer@10.1.1"),
    "click": Project("python", "click==8.2.1", ("pytest==8.3.4",)),
    "httpx": Project(
        "python", "httpx==0.28.1", ("pytest==8.3.4", "httpcore==1.0.7", "anyio==4.7.0", "click==8.1.8", "rich==13.9.4")
    ),
    "jinja": Project("python", "jinja2==3.1.4", ("pytest==8.3.4", "markupsafe==3.0.2")),
}


def run(*command: str | Path, cwd: str | Path | None = None, **variables: str) -> str:
    return subprocess.run(
        command, cwd=cwd, env=os.environ | variables, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout


def dependencies(tree: Path) -> Path:
    return tree.with_name(f"{tree.name}.deps")


def fetch(project: Project, tree: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if project.language == "go":
            source = Path(json.loads(run("go", "mod", "download", "-json", project.package, cwd=scratch))["Dir"])
        elif project.language == "java":
            wanted = [
                (f"{project.package}:jar:sources", scratch),
                *((jar, dependencies(tree)) for jar in project.needs),
            ]
            for jar, folder in wanted:
                run("mvn", "-q", "-B", MAVEN_COPY, f"-Dartifact={jar}", f"-DoutputDirectory={folder}", cwd=scratch)
            source = scratch / "sources"
            shutil.unpack_archive(next(scratch.glob("*.jar")), source, "zip")
        else:
            if project.language == "typescript":
                run("npm", "pack", "--silent", project.package, cwd=scratch)
            else:
                run(
                    *PIP,
                    "download",
                    "--no-deps",
                    "--no-binary",
                    project.package.split("==")[0],
                    project.package,
                    cwd=scratch,
                )
                run(*PIP, "install", "--upgrade", "--target", dependencies(tree), *project.needs)
            run("tar", "xzf", next(scratch.iterdir()), cwd=scratch)
            source = next(path for path in scratch.iterdir() if path.is_dir())
            # An npm package's dist would declare every symbol again.
            shutil.rmtree(source / "dist", ignore_errors=True)
        shutil.copytree(source, tree, copy_function=shutil.copyfile)
    # Go's module cache is read-only, and scoring writes a vault.yaml.
    run("chmod", "-R", "u+w", tree)


def name_of(target: str) -> str:
    return target.split("#", 1)[1].rsplit(".", 1)[-1]


class Bindings:
    """A tree's declarations and their uses, by target."""

    def __init__(self) -> None:
        self.files: set[str] = set()
        self.problems: set[str] = set()
        self.kinds: dict[str, str] = {}
        self.declarations: dict[str, set[int]] = defaultdict(set)
        self.uses: dict[str, set[Place]] = defaultdict(set)
        self.unresolved: dict[str, set[Place]] = defaultdict(set)  # by name

    def declare(self, kind: str, target: str, line: int) -> None:
        self.kinds.setdefault(target, kind)
        self.declarations[target].add(line)

    def uses_of(self, target: str) -> set[Place]:
        return self.uses[target]


class Compiled(Bindings):
    """Reads the tab-separated rows of a program in references/."""

    def __init__(self, rows: str) -> None:
        super().__init__()
        for row in rows.splitlines():
            match row.split("\t"):
                case ["file", path]:
                    self.files.add(path)
                case ["problem", *words]:
                    self.problems.add(" ".join(words))
                case ["use", target, path, line]:
                    self.uses[target].add((path, int(line)))
                case [kind, target, line]:
                    self.declare(kind, target, int(line))
                case _:
                    raise ValueError(row)


def statements(node: ast.AST) -> Iterator[ast.AST]:
    """The statements of one scope, with those under `if` and `try`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.If | ast.Try | ast.ExceptHandler):
            yield from statements(child)
        else:
            yield child


class Jedi(Bindings):
    """Resolves a name only when the sample asks for it, because jedi is slow."""

    def __init__(self, tree: Path) -> None:
        super().__init__()
        folder = TOOLS / "-".join(JEDI).replace("==", "-")
        if not folder.exists():
            run(*PIP, "install", "--target", folder, *JEDI)
        sys.path.insert(0, str(folder))
        import jedi
        import parso

        jedi.settings.cache_directory = str(TOOLS / "jedi-cache")
        # To guess a parameter's type from some of its callers proves nothing.
        jedi.settings.dynamic_params = False
        standard = run(sys.executable, "-I", "-S", "-c", "import sys; print(*sys.path, sep='\\n')").splitlines()
        project = jedi.Project(tree, sys_path=[str(tree / "src"), str(tree), str(dependencies(tree)), *standard])
        self._targets: dict[tuple[Path, int, str], str] = {}
        self._occurrences: dict[str, list[tuple[str, Any, Any]]] = defaultdict(list)
        self._aliases: dict[str, set[str]] = defaultdict(set)
        for file in sorted(tree.rglob("*.py")):
            path = file.relative_to(tree).as_posix()
            try:
                source = file.read_text(encoding="utf-8-sig")
                module = ast.parse(source)
            except (SyntaxError, ValueError) as error:
                self.problems.add(f"{path}: {error}")
                continue
            self.files.add(path)
            for kind, label, line in self._declared(module):
                self.declare(kind, f"{path}#{label}", line)
                self._targets[file, line, label.rsplit(".", 1)[-1]] = f"{path}#{label}"
            for node in ast.walk(module):
                if isinstance(node, ast.alias) and node.asname:
                    self._aliases[node.name].add(node.asname)
                # A name in __all__ is a re-export, but jedi does not resolve strings.
                if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
                    for item in ast.walk(node.value):
                        if isinstance(item, ast.Constant) and isinstance(item.value, str):
                            self.unresolved[item.value].add((path, item.lineno))
            script = jedi.Script(source, path=file, project=project, environment=jedi.InterpreterEnvironment())
            for name, leaves in parso.parse(source).get_used_names().items():
                self._occurrences[name] += [(path, script, leaf) for leaf in leaves if self._may_be_use(leaf)]

    @classmethod
    def _declared(cls, scope: ast.AST, owner: str = "") -> Iterator[tuple[str, str, int]]:
        for node in statements(scope):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name not in ("__init__", "__new__"):
                yield "method" if owner else "function", owner + node.name, node.lineno
            elif isinstance(node, ast.ClassDef) and not owner:
                yield "type", node.name, node.lineno
                yield from cls._declared(node, f"{node.name}.")
            elif isinstance(node, ast.Assign | ast.AnnAssign) and not owner:
                for name in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    if isinstance(name, ast.Name) and name.id.isupper():
                        yield "constant", name.id, name.lineno

    @staticmethod
    def _may_be_use(leaf: Any) -> bool:
        if leaf.parent.type == "argument" and leaf.get_next_sibling() == "=":
            return False
        definition = leaf.get_definition()
        return definition is None or definition.type == "import_from" or leaf.parent.type == "trailer"

    def uses_of(self, target: str) -> set[Place]:
        for name in [name_of(target), *sorted(self._aliases[name_of(target)])]:
            for path, script, leaf in self._occurrences.pop(name, []):
                # jedi takes `a.b = c` for a declaration, though b may be a property.
                stores = leaf.parent.type == "trailer" and leaf.is_definition()
                found = [] if stores else script.goto(*leaf.start_pos, follow_imports=True)
                if not found:
                    self.unresolved[name].add((path, leaf.line))
                for definition in found:
                    if bound := self._targets.get((definition.module_path, definition.line, definition.name)):
                        self.uses[bound].add((path, leaf.line))
        return self.uses[target]


def bind(language: str, tree: Path) -> Bindings:
    if language == "python":
        return Jedi(tree)
    if language == "go":
        run("go", "build", "-o", TOOLS / "go-uses", "uses.go", cwd=PROGRAMS)
        return Compiled(run(TOOLS / "go-uses", cwd=tree))
    if language == "java":
        jars = os.pathsep.join(map(str, sorted(dependencies(tree).glob("*.jar"))))
        return Compiled(run("java", "-XX:TieredStopAtLevel=1", PROGRAMS / "Uses.java", tree, jars))
    folder = TOOLS / TYPESCRIPT
    if not (folder / "node_modules").exists():
        run("npm", "install", "--silent", "--prefix", folder, TYPESCRIPT)
    return Compiled(run("node", PROGRAMS / "uses.cjs", cwd=tree, NODE_PATH=str(folder / "node_modules")))


def sample(bindings: Bindings, seed: int) -> list[Json]:
    """A quarter are methods with an ambiguous name. More are taken only if the other symbols run out."""
    methods = Counter(name_of(target) for target, kind in bindings.kinds.items() if kind == "method")

    def ambiguous(target: str) -> bool:
        name = name_of(target)
        return bindings.kinds[target] == "method" and (methods[name] > 1 or name.lower() in COMMON)

    targets = sorted(bindings.kinds)
    random.Random(seed).shuffle(targets)
    hard, plain = [t for t in targets if ambiguous(t)], [t for t in targets if not ambiguous(t)]
    chosen: set[str] = set()
    for pool, size in ((hard, SAMPLE // 4), (plain, SAMPLE), (hard, SAMPLE)):
        for target in pool:
            if len(chosen) < size and bindings.uses_of(target):
                chosen.add(target)
    return [
        {
            "target": target,
            "kind": bindings.kinds[target],
            "ambiguous": ambiguous(target),
            "declarations": sorted(bindings.declarations[target]),
            "uses": sorted(bindings.uses[target]),
            "unresolved": sorted(bindings.unresolved[name_of(target)] - bindings.uses[target]),
        }
        for target in sorted(chosen)
    ]


def write_truth(language: str, tree: Path, out: Path, seed: int) -> None:
    TOOLS.mkdir(parents=True, exist_ok=True)
    bindings = bind(language, tree)
    symbols, problems = sample(bindings, seed), sorted(bindings.problems)
    for problem in problems[:10]:
        print(problem, file=sys.stderr)
    if not symbols:
        sys.exit(f"{tree} has no {language} symbol with a use")
    truth = {"language": language, "seed": seed, "files": sorted(bindings.files), "problems": problems}
    out.write_text(json.dumps(truth | {"symbols": symbols}) + "\n")
    print(
        f"{tree.name}: {len(bindings.files)} files, {len(problems)} compiler errors, {len(symbols)} symbols"
        f" ({sum(symbol['ambiguous'] for symbol in symbols)} ambiguous methods),"
        f" {sum(len(symbol['uses']) for symbol in symbols)} uses,"
        f" {len({(name_of(s['target']), *place) for s in symbols for place in s['unresolved']})} unresolved"
    )


class Share:
    """One figure, pooled over all lines and as a mean over the symbols that have any."""

    def __init__(self, label: str) -> None:
        self.label = label
        self._counts: list[tuple[int, int]] = []

    def add(self, good: set[Place], among: set[Place]) -> None:
        if among:
            self._counts.append((len(good & among), len(among)))

    def __str__(self) -> str:
        if not self._counts:
            return f"{self.label} n/a"
        pooled = sum(good for good, _ in self._counts) / sum(total for _, total in self._counts)
        return f"{self.label} {pooled:.3f} (mean {statistics.mean(good / total for good, total in self._counts):.3f})"


def find(server: Server, target: str) -> tuple[list[Json] | None, float]:
    """All rows, or None for an error, and the seconds that all pages took."""
    rows: list[Json] = []
    seconds = 0.0
    cursor: str | None = ""
    while cursor is not None:
        page = server.call("find", pattern=target, symbol=True, limit=10_000, cursor=cursor)
        seconds += server.last_seconds
        if "matches" not in page:
            return None, seconds
        rows += page["matches"]
        cursor = page.get("next_cursor") or None
    return rows, seconds


def ripgrep(tree: Path, name: str) -> tuple[set[Place], float]:
    command = ["rg", "--no-config", "--null", "-n", "-w", "-F", "-e", name, "."]
    began = time.perf_counter()
    output = subprocess.run(command, cwd=tree, stdout=subprocess.PIPE, check=False).stdout
    seconds = time.perf_counter() - began
    rows = (row.split(b"\0", 1) for row in output.split(b"\n") if b"\0" in row)
    return {(os.fsdecode(path).removeprefix("./"), int(rest.split(b":", 1)[0])) for path, rest in rows}, seconds


def print_errors(tree: Path, kind: str, target: str, places: set[Place]) -> None:
    for path, line in sorted(places)[:4]:
        text = b"".join((tree / path).read_bytes().split(b"\n")[line - 1 : line])
        print(f"{kind} {target} {path}:{line} {text.decode(errors='replace').strip()[:200]}")


def score(tree: Path, truth: Json, errors: bool) -> None:
    files, symbols = set(truth["files"]), truth["symbols"]
    recall, precision, share, grep = map(Share, ["recall", "proven precision", "proven share", "rg precision"])
    ratios = []
    failed = left_out = 0
    with serve(tree) as server:
        # The first answer may have to load the index.
        find(server, symbols[0]["target"])
        for symbol in symbols:
            target = symbol["target"]
            uses = {(path, line) for path, line in symbol["uses"]}
            unresolved = {(path, line) for path, line in symbol["unresolved"]}
            declarations = {(target.split("#")[0], line) for line in symbol["declarations"]} - uses
            rows, seconds = find(server, target)
            matched, grep_seconds = ripgrep(tree, name_of(target))
            if rows is None:
                failed += 1
            else:
                ratios.append(seconds / grep_seconds)
            listed, proven, claimed = set(), set(), set()
            for row in rows or []:
                if (place := (row["path"], row["line"]))[0] not in files:
                    continue
                listed.add(place)
                if row.get("proven"):
                    proven.add(place)
                    # An override binds to itself, so the compiler cannot say whether such a row is wrong.
                    if row["role"] != "definition" and (row["role"] != "implementation" or place in uses):
                        claimed.add(place)
            left_out += len(claimed & unresolved)
            recall.add(listed, uses)
            precision.add(uses, claimed - unresolved)
            share.add(proven, uses)
            grep.add(uses, {place for place in matched if place[0] in files} - declarations - unresolved)
            if errors and rows is None:
                print(f"ERROR {target}")
            elif errors:
                print_errors(tree, "MISSED", target, uses - listed)
                print_errors(tree, "WRONG", target, claimed - unresolved - uses)
                print_errors(tree, "UNPROVEN", target, (uses & listed) - proven)
    parts = [recall, precision, share, grep, f"{len(symbols)} symbols", f"{sum(len(s['uses']) for s in symbols)} uses"]
    parts.append(f"{failed} errors")
    if unknown := {(name_of(s["target"]), *place) for s in symbols for place in s["unresolved"]}:
        parts.append(f"{len(unknown)} unresolved ({left_out} proven rows left out)")
    parts.append(f"time over rg's {statistics.median(ratios):.2f}" if ratios else "time n/a")
    print(f"{tree.name}: {', '.join(map(str, parts))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    fetching, binding, scoring = (commands.add_parser(name) for name in ("fetch", "truth", "score"))
    fetching.add_argument("project", choices=PROJECTS)
    binding.add_argument("language", choices=["go", "java", "python", "typescript"])
    for command in (fetching, binding, scoring):
        command.add_argument("tree", type=lambda path: Path(path).resolve())
    binding.add_argument("out", type=Path)
    binding.add_argument("--seed", type=int, default=1)
    scoring.add_argument("truth", type=Path)
    scoring.add_argument("--errors", action="store_true", help="print missed, wrongly proven and unproven uses")
    arguments = parser.parse_args()
    if arguments.command == "fetch":
        fetch(PROJECTS[arguments.project], arguments.tree)
    elif arguments.command == "truth":
        write_truth(arguments.language, arguments.tree, arguments.out, arguments.seed)
    else:
        score(arguments.tree, json.loads(arguments.truth.read_text()), arguments.errors)


if __name__ == "__main__":
    main()
