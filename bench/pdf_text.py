"""What the program reads in a PDF, for the benchmarks of tables and headings."""

import json
import shutil
import tempfile
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from silica import adopted


@dataclass
class Reading:
    pages: list[list[str]]  # the lines of each page
    headings: list[tuple[int, str]]  # each with its page, from 0


def key_of(text: str) -> str:
    """Only letters and digits are compared, since typesetting changes quotes, hyphens and spaces."""
    return "".join(character for character in unicodedata.normalize("NFKD", text).lower() if character.isalnum())


def read_pdf(pdf: Path) -> Reading:
    with tempfile.TemporaryDirectory() as folder, adopted(Path(folder), index=False) as root:
        copy = shutil.copy(pdf, Path(folder) / "a.pdf")
        page_of_line: dict[int, int] = {}
        pages: list[list[str]] = []
        start: int | None = 1
        while start:
            reply = json.loads(root.output("read", str(copy), "--start", str(start), "--max-chars", "2000000"))
            pages += [[] for _ in range(reply["pages"] - len(pages))]
            for number, line in enumerate(reply["text"].split("\n"), reply["start"]):
                page_of_line[number] = max(row["page"] for row in reply["page_map"] if row["line"] <= number) - 1
                pages[page_of_line[number]].append(line)
            start = reply.get("next_start")
        outline = json.loads(root.output("read", str(copy), "--outline", "--max-chars", "2000000"))["outline"]
        return Reading(pages, [(page_of_line[row["line"]], row["title"]) for row in outline])
