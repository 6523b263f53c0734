"""Cost below each limit, and the refusal past it, under a cap on memory and time.

Usage: limits.py [WORD...]

Each input is made at two sizes, ten times apart, and the larger may cost at most twenty times the smaller.
With words, only the inputs whose name has one are run.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from silica import BINARY, Json

KIB, MIB = 1 << 10, 1 << 20
MOST_MEMORY, MOST_SECONDS, MOST_GROWTH = 3072 * MIB, 60, 20
# Below this, the smaller run is start-up and noise.
LEAST_SECONDS = 0.05

Calls = list[tuple[str, Json]]
Input = Callable[[Path, int], Calls]


@dataclass
class Cost:
    seconds: list[float]  # Of the index, and of the calls.
    memory: int
    replies: list[str]


def filled(piece: str, size: int) -> str:
    """`piece` again and again, with a new number for each `%`."""
    return "".join(piece.replace("%", str(number)) for number in range(size // len(piece.replace("%", "00000"))))


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def text_file(name: str, piece: str, head: str = "", tail: str = "") -> Input:
    def make(tree: Path, size: int) -> Calls:
        write(tree / name, head + filled(piece, size) + tail)
        calls: Calls = [("search", {"query": "walnut tree"}), ("search", {"query": '"tree walnut"'})]
        calls += [("read", {"path": name}), ("read", {"path": name, "section": "walnut"})]
        if name.endswith(".md"):
            return [*calls, ("orphans", {})]
        return [*calls, ("code_pack", {"target": name}), ("code_pack", {"target": f"{name}#walnut"})]

    return make


def package(name: str, body: str, piece: str) -> Input:
    def make(tree: Path, size: int) -> Calls:
        main = '<Relationships><Relationship Id="a" Type="x/officeDocument" Target="d.xml"/></Relationships>'
        sheet = '<Relationships><Relationship Id="s" Type="x/worksheet" Target="s.xml"/></Relationships>'
        content = filled(piece, size)
        with zipfile.ZipFile(tree / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("_rels/.rels", main)
            archive.writestr("_rels/d.xml.rels", sheet)
            archive.writestr("d.xml", body.replace("@", content))
            if body == EXCEL:
                archive.writestr("s.xml", f"<worksheet><sheetData>{content}</sheetData></worksheet>")
        return [("search", {"query": "walnut"}), ("read", {"path": name})]

    return make


def pdf(content: str) -> Input:
    def make(tree: Path, size: int) -> Calls:
        pages = range(4, 4 + size // 200)
        font = "/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>"
        objects = [
            "<</Type /Catalog /Pages 2 0 R>>",
            f"<</Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{page} 0 R' for page in pages)}] {font}>>",
            f"<</Length {len(content)}>> stream\n{content}\nendstream",
            *["<</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 3 0 R>>"] * len(pages),
        ]
        body = "".join(f"{number} 0 obj {each} endobj\n" for number, each in enumerate(objects, 1))
        write(tree / "a.pdf", f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n")
        return [("search", {"query": "walnut"}), ("read", {"path": "a.pdf"})]

    return make


def project(target: str, files: dict[str, str]) -> Input:
    """A file with `%` in its name is made many times. In any other, each line with a `%` is repeated."""

    def make(tree: Path, size: int) -> Calls:
        numbers = [str(number) for number in range(size // 100)]
        for name, text in files.items():
            if "%" in name:
                for number in numbers:
                    write(tree / name.replace("%", number), text.replace("%", number))
            else:
                lines = text.splitlines(keepends=True)
                write(tree / name, "".join(dict.fromkeys(line.replace("%", n) for line in lines for n in numbers)))
        return [("code_pack", {"target": target})]

    return make


def many_files(name: str, text: str, *calls: tuple[str, Json]) -> Input:
    def make(tree: Path, size: int) -> Calls:
        for number in range(size // 100):
            write(tree / name.replace("%", str(number)), text.replace("%", str(number)))
        return [("search", {"query": "walnut"}), ("files", {}), *calls]

    return make


def request(tool: str, arguments: Callable[[int], Json]) -> Input:
    def make(tree: Path, size: int) -> Calls:
        for number in range(40):
            write(tree / f"{number}.md", filled("# Part %\n\n" + "The walnut tree w% is old. " * 60 + "\n", 50 * KIB))
        write(tree / "a.py", filled("def f%():\n    pass\n", 200 * KIB))
        return [(tool, arguments(size))]

    return make


def note(piece: str, head: str = "") -> Input:
    return lambda _, size: [("write_note", {"path": "n", "body": head + filled(piece, size)})]


def note_with_keys(_: Path, count: int) -> Calls:
    return [("write_note", {"path": "n", "body": "", "frontmatter": dict.fromkeys(map(str, range(count)))})]


WORD = "<w:document><w:body>@</w:body></w:document>"
EXCEL = '<workbook><sheets><sheet name="S" r:id="s"/></sheets></workbook>'
CELL = '{"cells":[{"cell_type":"code","source":"walnut","outputs":[{"text":"'

# Each with its smaller size.
BELOW: dict[str, tuple[int, Input]] = {
    "prose": (MIB, text_file("a.md", "The walnut tree w% is old.\n\n")),
    "prose, one line": (MIB, text_file("a.md", "walnut tree ")),
    "prose, one word": (MIB, text_file("a.md", "a")),
    "prose, blank lines": (MIB, text_file("a.txt", "\n", "walnut")),
    "prose, accents on one letter": (100 * KIB, text_file("a.md", "\u0301\u0323", "# walnut [[a", "]]")),
    "prose, no spaces": (MIB, text_file("a.md", "核桃树")),
    "headings": (MIB, text_file("a.md", "# walnut %\n")),
    "headings, equal": (MIB, text_file("a.md", "# walnut\n")),
    "headings, underlined": (MIB, text_file("a.rst", "walnut %\n=====\n\n")),
    "links": (MIB, text_file("a.md", "[[w%]] [a](b%.md) ")),
    "links, by reference": (MIB, text_file("a.md", "[w%]: b.md\n\n[w%]\n\n")),
    "links, in one paragraph": (MIB, text_file("a.md", "[INFO] walnut [a](b%.md)\n")),
    "links, open": (MIB, text_file("a.md", "[a](<[[*_`")),
    "table": (MIB, text_file("a.md", "|walnut|%|\n", "|a|b|\n|-|-|\n")),
    "table, wide": (100 * KIB, text_file("a.md", "|\n", "|a" * 3000 + "|\n" + "|-" * 3000 + "|\n")),
    "front matter": (100 * KIB, text_file("a.md", "k%: walnut\n", "---\naliases: [a]\n", "---\n")),
    "functions": (200 * KIB, text_file("a.py", "def walnut%():\n    walnut()\n", "def walnut(): pass\n")),
    "functions, equal": (200 * KIB, text_file("a.cpp", "// tree\nint walnut(int a%) { return walnut(); }\n")),
    "classes": (200 * KIB, text_file("a.py", "class W%(walnut):\n    pass\n", "class walnut: pass\n")),
    "imports": (200 * KIB, text_file("a.py", "from m% import w%\nw%()\n", "def walnut(): pass\n")),
    "imports, renamed": (200 * KIB, text_file("a.py", "from a import walnut as w%\nw%()\n", "def walnut(): pass\n")),
    "comments": (200 * KIB, text_file("a.c", "/* walnut % */\n", "", "int walnut() {}\n")),
    "macros": (200 * KIB, text_file("a.c", "#if A_%\nWALNUT_API(a) int f%(\n#else\n")),
    "macros, in Rust": (200 * KIB, text_file("a.rs", "m! { fn walnut%() {} } ", "\n" * 4000)),
    "call chain": (200 * KIB, text_file("a.js", "\n.walnut%()", "a")),
    "syntax errors": (200 * KIB, text_file("a.ts", "walnut ) < % class\n")),
    "files": (200 * KIB, many_files("%.md", "walnut [[%]]", ("orphans", {}))),
    "files, of one name": (100 * KIB, many_files("%/index.md", "walnut [[index]]", ("orphans", {}))),
    "files, of one number": (100 * KIB, many_files("%/0001-a.md", "walnut ADR-0001", ("orphans", {}))),
    "files, of one alias": (100 * KIB, many_files("%/%.md", "---\naliases: [w]\n---\n[[w]]", ("orphans", {}))),
    "callers": (
        100 * KIB,
        many_files("p%/m.py", "from p0.m import f0\ndef f%(): f0()", ("code_pack", {"target": "f0"})),
    ),
    "modules, of one name": (
        100 * KIB,
        many_files("p%/m.py", "import m\ndef f(): m.f()", ("code_pack", {"target": "p0/m.py#f"})),
    ),
    "headers, of one name": (
        100 * KIB,
        many_files("p%/x/m.h", '#include "x/m.h"\nint f() { f(); }', ("code_pack", {"target": "p0/x/m.h#f"})),
    ),
    "classes, of one name": (
        100 * KIB,
        many_files(
            "p%/A.java", "package p%; import p0.A; class A { A a = new A(); }", ("code_pack", {"target": "p0/A.java#A"})
        ),
    ),
    "modules, of one namespace": (
        100 * KIB,
        many_files(
            "a%.cs", "using N; namespace N { class A% { object a = new A0(); } }", ("code_pack", {"target": "A0"})
        ),
    ),
    "modules, in one folder": (
        100 * KIB,
        many_files("m%.go", "package m\nfunc f%() { f0() }", ("code_pack", {"target": "f0"})),
    ),
    "imports, of many packages": (
        100 * KIB,
        project("src/a.py#f", {"src/a.py": "def f(): pass", "src/app/p%/__init__.py": "from app.p% import f\nf()"}),
    ),
    "imports, of one package's names": (
        100 * KIB,
        project(
            "p/__init__.py#f",
            {"p/__init__.py": "import m%\ndef g%(): pass\ndef f(): pass", "u%.py": "import os\nfrom p import f\nf()"},
        ),
    ),
    "imports, of a large package": (
        100 * KIB,
        project(
            "F0",
            {
                "go.mod": "module m",
                "lib/a%.go": "package lib\nfunc F%() {}",
                "u/b%.go": 'package u\nimport "m/lib"\nfunc G%() { lib.F0() }',
            },
        ),
    ),
    "imports, of a partial class": (
        100 * KIB,
        project(
            "a0.cs#A",
            {"a%.cs": "namespace N { partial class A {} }", "b%.cs": "using N; class B% { object a = new A(); }"},
        ),
    ),
    "imports, left out": (
        100 * KIB,
        project("p/A0.java#A0", {"p/A%.java": "package p; class A% { Object a = new p.A0(); }"}),
    ),
    "imports, of many headers": (
        100 * KIB,
        project(
            "t.c#f",
            {"t.c": '#include "h%.h"\nint f() {}', "h%.h": "int z;", "u%.c": "static int f() {}\nint g() { f(); }"},
        ),
    ),
    "imports, that lead nowhere": (
        100 * KIB,
        project("t.ts#f", {"t.ts": "export function f() {}", "a/b/c/d/p%/u.ts": 'import {f} from "@/x%"\nf()'}),
    ),
    "ignore rules": (100 * KIB, text_file(".gitignore", "w%/**/*.t?p\n")),
    "Word": (2 * MIB, package("a.docx", WORD, "<w:p><w:r><w:t>walnut %</w:t></w:r></w:p>")),
    "Word, fields": (
        MIB,
        package("a.docx", WORD, '<fldChar fldCharType="begin"/><fldChar fldCharType="separate"/><t/>'),
    ),
    "Excel": (2 * MIB, package("a.xlsx", EXCEL, "<row><c><v>%</v></c><c><is><t>walnut</t></is></c></row>")),
    "OpenDocument": (
        2 * MIB,
        text_file("a.fodt", "<p>walnut %</p>", "<office:document><body><text>", "</text></body></office:document>"),
    ),
    "HTML": (MIB, text_file("a.html", "<h2>walnut %</h2><table><tr><td>a<td>b</table>")),
    "RTF": (MIB, text_file("a.rtf", "{\\b walnut \\'e9%}\\par\n", "{\\rtf1 ", "}")),
    "notebook, colours": (MIB, text_file("a.ipynb", "\\u001b[0m", CELL, '"}]}]}')),
    "PDF": (50 * KIB, pdf("BT /F 12 Tf 20 700 Td (" + "walnut " * 20 + ") Tj ET")),
    "query": (1500, request("search", lambda size: {"query": filled("w% ", 2 * size)})),
    "query, one phrase": (1500, request("search", lambda size: {"query": f'"{filled("walnut tree ", size)}"'})),
    "queries": (3, request("search", lambda size: {"query": "old", "queries": [f"tree w{n}" for n in range(size)]})),
    "k": (100, request("search", lambda size: {"query": "walnut tree", "k": size, "per_doc": size})),
    "k, narrow": (100, request("search", lambda size: {"query": "walnut", "k": size, "per_doc": size, "width": 9})),
    "width": (2000, request("search", lambda size: {"query": "walnut tree is old", "width": size})),
    "globs": (1500, request("search", lambda size: {"query": "walnut", "glob": filled("*%*.p? ", size).split()})),
    "section": (MIB, request("read", lambda size: {"path": "a.py", "section": "f" * size})),
    "max_chars": (200_000, request("read", lambda size: {"path": "a.py", "max_chars": size})),
    "budget": (200_000, request("code_pack", lambda size: {"target": "a.py", "budget_chars": size})),
    "note": (MIB, note("The walnut [[w%]].\n")),
    "note, marks": (MIB, note(" == $$ ", "==a")),
    "note, keys": (200, note_with_keys),
    "message": (
        3 * MIB,
        lambda _, size: [("files", dict.fromkeys(filled("% ", size // 3).split()) | {"frontmatter": 1})],
    ),
}


def sparse(name: str, head: str) -> Input:
    def make(tree: Path, size: int) -> Calls:
        write(tree / name, head)
        os.truncate(tree / name, size)
        return [("search", {"query": "walnut"}), ("files", {})]

    return make


def listed(make: Input, config: str = "") -> Input:
    def with_rows(tree: Path, size: int) -> Calls:
        write(tree / "vault.yaml", config)
        return [*make(tree, size)[:1], ("files", {})]

    return with_rows


# Each with a size past its limit, and what the refusal must say.
PAST: dict[str, tuple[int, Input, str]] = {
    "source, parsed": (3 * MIB, listed(text_file("a.py", "def walnut%(): pass\n")), "2 MiB"),
    "source": (80 * MIB, sparse("a.py", "walnut\n"), "8 MiB"),
    "prose": (640 * MIB, sparse("a.md", "walnut\n"), "64 MiB"),
    "document": (10240 * MIB, sparse("a.pdf", "%PDF-1.4\n"), "1024 MiB"),
    "unpacked": (300 * MIB, listed(package("a.xlsx", EXCEL, " " * KIB)), "256 MiB"),
    "extraction time": (MIB, listed(text_file("a.html", " a%=1", "<p", ">"), "limits: {extract_seconds: 1}"), "1 s"),
    "extraction memory": (
        30 * MIB,
        listed(text_file("a.html", "<p>a"), "limits: {extract_memory_mib: 300}"),
        "300 MiB",
    ),
    "nesting, source": (MIB, listed(text_file("a.py", "(\n")), "1000"),
    "nesting, XML": (
        MIB,
        listed(package("a.docx", WORD.replace("@", "<a>" * 9999 + "@" + "</a>" * 9999), "a")),
        "1000",
    ),
    "nesting, HTML": (MIB, listed(text_file("a.html", "<div>")), "1000"),
    "nesting, JSON": (MIB, listed(text_file("a.ipynb", "[", '{"cells":')), "1000"),
    "nesting, RTF": (MIB, listed(text_file("a.rtf", "{", "{\\rtf1")), "1000"),
    "nesting, YAML": (100 * KIB, text_file("vault.yaml", "["), "vault.yaml"),
    "query": (10 * MIB, lambda _, size: [("search", {"query": filled("w% ", size)})], "query_truncated"),
    "queries": (10_000, lambda _, size: [("search", {"query": "a", "queries": ["a"] * size})], "32"),
    "k": (10_000, lambda _, size: [("search", {"query": "a", "k": size})], "1000"),
    "width": (200_000, lambda _, size: [("search", {"query": "a", "width": size})], "20000"),
    "limit": (100_000, lambda _, size: [("files", {"limit": size})], "10000"),
    "max_chars": (20_000_000, lambda _, size: [("read", {"path": "a", "max_chars": size})], "2000000"),
    "budget": (20_000_000, lambda _, size: [("code_pack", {"target": "a", "budget_chars": size})], "2000000"),
    "note": (20 * MIB, note("walnut " * 100), "16 MiB"),
    "note, keys": (1_000_000, note_with_keys, "2000"),
    "globs": (1_000_000, lambda _, size: [("search", {"query": "a", "glob": ["*a"] * size})], "16000"),
    "vault.yaml": (10 * MIB, text_file("vault.yaml", "k%: v\n"), "1 MiB"),
    "message": (320 * MIB, note("walnut " * 1000), "32 MiB"),
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def cost_of(make: Input, size: int) -> Cost | None:
    """Of `index` and then the calls to one server, with their children. Nothing if they met a cap."""
    with tempfile.TemporaryDirectory() as folder:
        tree, report = Path(folder, "root"), Path(folder, "report")
        write(tree / "vault.yaml", "")
        calls = [{"name": f"silica_{tool}", "arguments": arguments} for tool, arguments in make(tree, size)]
        messages = [json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}) for call in calls]
        timed = ["/usr/bin/time", "--quiet", "--append", f"--output={report}", "--format=%U %S %M", str(BINARY)]

        def start(*arguments: str) -> "subprocess.Popen[str]":
            variables, pipe = {"HOME": folder, "SILICA_HOME": folder}, subprocess.PIPE
            command = [*timed, *arguments]
            return subprocess.Popen(
                command, cwd=tree, env=variables, stdin=pipe, stdout=pipe, text=True, preexec_fn=cap
            )

        with start("index") as index:
            if not index.communicate()[0]:
                return None
        with start("mcp", "--extended") as server:
            assert server.stdout
            replies = []
            for message in messages:
                print(message, file=server.stdin, flush=True)
                replies.append(server.stdout.readline())
                if not replies[-1] or "bad_alloc" in replies[-1]:
                    return None
        rows = [[float(number) for number in line.split()] for line in report.read_text().splitlines()]
        return Cost([user + system for user, system, _ in rows], int(max(row[2] for row in rows)) * KIB, replies)


def check_growth(name: str, size: int, make: Input) -> bool:
    small = cost_of(make, size)
    large = small and cost_of(make, 10 * size)
    if not small or not large:
        print(f"{name:30} met a cap  <-- FAILED", flush=True)
        return False
    time = max(more / max(less, LEAST_SECONDS) for less, more in zip(small.seconds, large.seconds, strict=True))
    memory = large.memory / small.memory
    holds = max(time, memory) <= MOST_GROWTH
    figures = f"time x{time:5.1f} to {sum(large.seconds):5.2f} s, memory x{memory:4.1f} to {large.memory // MIB:4} MiB"
    print(f"{name:30} {figures}{'' if holds else '  <-- FAILED'}", flush=True)
    return holds


def check_refusal(name: str, size: int, make: Input, says: str) -> bool:
    cost = cost_of(make, size)
    holds = cost is not None and says in cost.replies[-1]
    figures = f"{sum(cost.seconds):5.2f} s, {cost.memory // MIB:4} MiB" if cost else "met a cap"
    print(f"past {name:25} {figures}{'' if holds else '  <-- FAILED'}", flush=True)
    return holds


def main() -> int:
    def is_wanted(name: str) -> bool:
        return not sys.argv[1:] or any(word in name for word in sys.argv[1:])

    results = [check_growth(name, *row) for name, row in BELOW.items() if is_wanted(name)]
    results += [check_refusal(name, *row) for name, row in PAST.items() if is_wanted(f"past {name}")]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
