"""Filters and links on generated notes: checks them against a plain scan, and times them against a plain search."""

import argparse
import datetime
import itertools
import random
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from silica import Json, Server, adopted

ROUNDS = 60
WORDS = ["".join(parts) for parts in itertools.product(["ba", "ko", "mi", "ru", "ta", "vo", "zu", "pa"], repeat=4)]
WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


@dataclass
class Note:
    path: str
    tags: list[str]
    year: int
    created: str
    status: str
    words: list[str]


FILTERS: list[tuple[Json, Callable[[Note], bool]]] = [
    ({"tags": ["t3"]}, lambda note: any(tag.split("/")[0] == "t3" for tag in note.tags)),
    ({"where": ["year >= 2000"]}, lambda note: note.year >= 2000),
    ({"where": ["status != done"]}, lambda note: note.status != "done"),
    ({"where": ["created < 2022-01-01"]}, lambda note: note.created < "2022-01-01"),
    ({"without": [WORDS[40]]}, lambda note: WORDS[40] not in note.words),
    ({"modified_after": "1d"}, lambda _: True),
]


def write_notes(vault: Path, count: int, folders: int, dice: random.Random) -> list[Note]:
    notes = []
    for number in range(count):
        created = datetime.datetime(2020, 1, 1) + datetime.timedelta(minutes=dice.randrange(3_000_000))
        note = Note(
            path=f"f{number % folders}/note {number}.md",
            tags=[f"t{dice.randrange(20)}{dice.choice(['', '/sub'])}" for _ in range(2)],
            year=dice.randrange(1950, 2030),
            created=created.isoformat(),
            status=dice.choice(["open", "done", "idea"]),
            words=dice.choices(WORDS, cum_weights=WEIGHTS, k=200),
        )
        links = " ".join(f"[[note {dice.randrange(count + count // 100)}]]" for _ in range(4))
        properties = f"tags: [{note.tags[0]}]\nyear: {note.year}\ncreated: {note.created}\nstatus: {note.status}\n"
        (vault / note.path).parent.mkdir(exist_ok=True)
        (vault / note.path).write_text(f"---\n{properties}---\n{' '.join(note.words)} #{note.tags[1]}\n\n{links}\n")
        notes.append(note)
    return notes


def listed(server: Server, filters: Json) -> list[str]:
    paths: list[str] = []
    cursor: str | None = ""
    while cursor is not None:
        page = server.call("files", limit=10_000, cursor=cursor, **filters)
        paths += [row["path"] for row in page["files"] if row["status"] == "indexed"]
        cursor = page["next_cursor"]
    return paths


def seconds(server: Server, tool: str, **arguments: object) -> float:
    reply = server.call(tool, **arguments)
    assert "error" not in reply, reply
    return server.last_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notes", type=int, default=20_000)
    parser.add_argument("--folders", type=int, default=100)
    options = parser.parse_args()
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        vault = Path(scratch)
        notes = write_notes(vault, options.notes, options.folders, dice)
        queries = [" ".join(dice.choices(WORDS, cum_weights=WEIGHTS, k=3)) for _ in range(ROUNDS)]
        with adopted(vault) as root, root.serve() as server:
            for filters, passes in FILTERS:
                if listed(server, filters) != sorted(note.path for note in notes if passes(note)):
                    raise SystemExit(f"{filters} differs from a plain scan")
                pairs = [
                    [seconds(server, "search", query=query, **more) for more in ({}, filters)] for query in queries
                ]
                plain, filtered = map(statistics.median, zip(*pairs, strict=True))
                print(f"search with {filters}: {filtered / plain:.2f} plain searches")
            server.call("orphans")
            for tool in ["links", "backlinks", "orphans", "unresolved"]:
                times = []
                for _ in range(ROUNDS):
                    path = dice.choice(notes).path
                    with (vault / path).open("a") as file:
                        file.write(f"[[note {dice.randrange(options.notes)}]]\n")
                    times.append(seconds(server, tool, **{"name": path} if tool.endswith("links") else {}))
                print(f"{tool} after an edit: {statistics.median(times) / plain:.2f} plain searches")


if __name__ == "__main__":
    main()
