"""How many of a PDF's bookmarks the heading finder recovers once they are hidden, and how many it invents.

Usage: headings.py [--misses] PDF...

It needs pikepdf. A heading matches a bookmark within a page of it whose title is the same, but for a number in front.
"""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pikepdf
from pdf_text import key_of, read_pdf

NUMBER = re.compile(r"^((chapter|appendix|part)\s+\w+\.?\s+|([A-Z]|[IVX]+|\d+)(\.\d+)*\.?\s+)", re.IGNORECASE)


def title_keys(title: str) -> set[str]:
    """A single letter in front may be an appendix's number or a word, so the title is kept with it too."""
    return {key_of(title), key_of(NUMBER.sub("", title.strip()))}


def bookmarks_of(pdf: Any) -> Iterator[tuple[int, str]]:
    pages = {page.objgen: number for number, page in enumerate(pdf.pages)}
    names = pikepdf.NameTree(pdf.Root.Names.Dests) if "/Dests" in pdf.Root.get("/Names", {}) else {}
    items = list(pdf.open_outline().root)
    while items:
        item = items.pop()
        items += item.children
        target = item.destination if item.destination is not None else item.action.get("/D")
        if isinstance(target, pikepdf.String):
            target = names.get(str(target))
        if isinstance(target, pikepdf.Dictionary):
            target = target.D
        if isinstance(target, pikepdf.Array) and target[0].objgen in pages:
            yield pages[target[0].objgen], item.title


def measure(path: Path, show_misses: bool) -> Counter[str]:
    with pikepdf.open(path) as pdf, tempfile.TemporaryDirectory() as folder:
        truth = sorted(bookmarks_of(pdf))
        if not truth:
            return Counter()
        del pdf.Root.Outlines
        pdf.save(Path(folder) / "hidden.pdf")
        unmatched = read_pdf(Path(folder) / "hidden.pdf").headings
    counts = Counter(bookmarks=len(truth), headings=len(unmatched))
    for page, title in truth:
        same = [found for found in unmatched if abs(found[0] - page) <= 1 and title_keys(found[1]) & title_keys(title)]
        if same:
            unmatched.remove(same[0])
            counts["matched"] += 1
        elif show_misses:
            print(f"  missed on p. {page + 1}: {title}")
    for page, title in unmatched if show_misses else []:
        print(f"  no bookmark on p. {page + 1}: {title}")
    return counts


def report(name: str, counts: Counter[str]) -> None:
    print(
        f"{name}: recovers {counts['matched'] / max(counts['bookmarks'], 1):.3f} of {counts['bookmarks']} bookmarks; "
        f"{1 - counts['matched'] / max(counts['headings'], 1):.3f} of {counts['headings']} headings are none"
    )


def main() -> None:
    total: Counter[str] = Counter()
    for path in (Path(argument) for argument in sys.argv[1:] if argument != "--misses"):
        counts = measure(path, "--misses" in sys.argv)
        report(path.name, counts)
        total += counts
    report("all", total)


if __name__ == "__main__":
    main()
