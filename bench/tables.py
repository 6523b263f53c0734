"""How many rows of real PDF tables keep their cells together, beside `pdftotext -layout`.

Usage: tables.py [--misses] PDF HTML [PDF HTML...]

HTML is a glob for the pages that were made from the same source as the PDF, as in Debian's documentation packages.
Their tables are the truth. A row is together if one line has its cells in order, with nothing between them.
"""

import glob
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

from pdf_text import key_of, read_pdf

Row = list[str]
# Generators also use tables for these parts of a page.
LAYOUT = ["navigation", "navheader", "navfooter", "menu", "index", "callout", "footnote", "q and a", "simplelist"]


@dataclass
class Table:
    is_layout: bool
    rows: list[Row] = field(default_factory=list)


class TableParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[Table] = []
        self.tables: list[list[Row]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "table":
            names = " ".join(value or "" for name, value in attrs if name in ("class", "summary")).lower().strip()
            self.open.append(Table(any(names.startswith(word) for word in LAYOUT)))
        elif self.open and tag == "tr":
            self.open[-1].rows.append([])
        elif self.open and self.open[-1].rows and tag in ("td", "th"):
            self.open[-1].rows[-1].append("")

    def handle_data(self, data: str) -> None:
        if self.open and self.open[-1].rows and self.open[-1].rows[-1]:
            self.open[-1].rows[-1][-1] += data

    def handle_endtag(self, tag: str) -> None:
        if tag == "table" and self.open:
            table = self.open.pop()
            rows = [cells for row in table.rows if len(cells := [cell for cell in row if key_of(cell)]) >= 2]
            if len(rows) >= 2 and not table.is_layout:
                self.tables.append(rows)


def true_tables(pattern: str) -> list[list[Row]]:
    parser = TableParser()
    for path in sorted(glob.glob(pattern)):
        parser.feed(Path(path).read_text(encoding="utf-8", errors="replace"))
    return parser.tables


def pdftotext(pdf: Path, form: str) -> list[str]:
    return subprocess.check_output(["pdftotext", "-q", form, pdf, "-"], encoding="utf-8", errors="replace").split("\f")


def measure(pdf: Path, pattern: str, show_misses: bool) -> Counter[str]:
    ours = read_pdf(pdf).pages
    raw = pdftotext(pdf, "-raw")
    raw_keys = [key_of(page) for page in raw]
    readings = {"ours": ours, "pdftotext": [page.split("\n") for page in pdftotext(pdf, "-layout")]}
    keys = {name: ["\n".join(map(key_of, page)) for page in pages] for name, pages in readings.items()}
    counts: Counter[str] = Counter()
    table_pages: set[int] = set()
    for table in true_tables(pattern):
        # A row that the PDF words differently, or breaks across pages, tells nothing.
        rows = [
            (row, pages)
            for row in table
            if (pages := [i for i, page in enumerate(raw_keys) if all(key_of(cell) in page for cell in row)])
        ]
        counts["tables"] += len(rows) >= 2
        for row, pages in rows if len(rows) >= 2 else []:
            counts["rows"] += 1
            table_pages.update(pages if len(pages) <= 3 else [])
            found = {name: any(key_of("".join(row)) in keys[name][page] for page in pages) for name in keys}
            counts.update(name for name in found if found[name])
            if show_misses and not found["ours"]:
                print(f"  missed on p. {pages[0] + 1}: {' | '.join(' '.join(cell.split()) for cell in row)[:150]}")
    for page in set(range(len(ours))) - table_pages:
        counts["plain pages"] += 1
        made = [line for line in ours[page] if line.startswith("| ") and line.endswith(" |")]
        if len(made) >= 2 and sum(line.count("|") for line in made) > raw[page].count("|"):
            counts["gained"] += 1
            if show_misses:
                print(f"  gained on p. {page + 1}: {made[0][:70]} {made[1][:70]}")
    return counts


def report(name: str, counts: Counter[str]) -> None:
    rows = max(counts["rows"], 1)
    print(
        f"{name}: {counts['tables']} tables, {counts['rows']} rows; together {counts['ours'] / rows:.3f}, "
        f"pdftotext {counts['pdftotext'] / rows:.3f}; {counts['gained']} of {counts['plain pages']} pages gain a table"
    )


def main() -> None:
    arguments = [argument for argument in sys.argv[1:] if argument != "--misses"]
    total: Counter[str] = Counter()
    for pdf, pattern in zip(arguments[::2], arguments[1::2], strict=True):
        counts = measure(Path(pdf), pattern, "--misses" in sys.argv)
        report(Path(pdf).name, counts)
        total += counts
    report("all", total)


if __name__ == "__main__":
    main()
