"""Writes the speed benchmark's table into docs/benchmarks.md, and its chart beside it."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import median

DOCS = Path(__file__).parent.parent / "docs"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}" if value >= 1 else f"{value:.2g}"


@dataclass
class Row:
    measure: str
    subject: str
    value: float
    unit: str
    p95: float | None = None

    def text(self) -> str:
        return f"{figure(self.value)} {self.unit}" + (f" ({figure(self.p95)})" if self.p95 else "")


def ratios(measure: str, subject: str, ours: list[float], theirs: list[float], peer: str = "rg") -> Row:
    slowest = sorted(ours)[int(0.95 * (len(ours) - 1))]
    return Row(measure, subject, median(ours) / median(theirs), f"× {peer}", slowest / median(theirs))


def table(rows: list[Row]) -> str:
    cells: dict[str, dict[str, list[str]]] = {}
    for row in rows:
        cells.setdefault(row.measure, {}).setdefault(row.subject, []).append(row.text())
    lines = ["| Measure | Result (95th percentile) |", "|---|---|"]
    for measure, subjects in cells.items():
        results = "<br>".join(f"{subject}: {', '.join(texts)}" for subject, texts in subjects.items())
        lines.append(f"| {measure} | {results} |")
    return "\n".join(lines)


def chart(rows: list[Row]) -> str:
    """A bar for each ratio of a search to ripgrep, whose own time is the dashed line."""
    searches = (row for row in rows if row.unit == "× rg" and "search" in row.measure)
    bars = sorted(searches, key=lambda row: row.measure, reverse=True)
    left, scale, height = 250, 380, 22 * len(bars) + 36
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" style="font: 13px sans-serif">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<path d="M{left + scale} 22V{height}" stroke="gray" stroke-dasharray="4"/>',
        f'<text x="{left + scale}" y="15" text-anchor="middle">ripgrep</text>',
    ]
    for place, row in enumerate(bars):
        top, width = 28 + 22 * place, min(row.value, 1.1) * scale
        label = escape(f"{row.measure}: {row.subject}")
        parts += [
            f'<text x="{left - 8}" y="{top + 12}" text-anchor="end">{label}</text>',
            f'<rect x="{left}" y="{top}" width="{width:.1f}" height="16" fill="steelblue"/>',
            f'<text x="{left + width + 6:.1f}" y="{top + 12}">{figure(row.value)}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])


def write_report(rows: list[Row]) -> None:
    page = DOCS / "benchmarks.md"
    between_marks = re.compile(r"(?s)(?<=<!-- bench/run -->\n).*?(?=<!-- end -->)")
    page.write_text(between_marks.sub(lambda _: table(rows) + "\n", page.read_text()))
    (DOCS / "speed.svg").write_text(chart(rows))
