"""The warm time of the link tools against a search's, on 20,000 generated notes. Usage: links.py"""

import random
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from silica import adopted

NOTES = 20_000


def write_vault(folder: Path, dice: random.Random) -> None:
    for number in range(NOTES):
        words = " ".join(f"w{int(dice.paretovariate(0.4)) % 30_000}" for _ in range(150))
        links = " ".join(f"[[note {dice.randrange(NOTES + 50)}]]" for _ in range(dice.randrange(10)))
        path = folder / f"topic {number % 100}" / f"note {number}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"# Note {number}\n\n{words}.\n\n{links}\n")


def main() -> None:
    dice = random.Random(1)
    seconds = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        write_vault(Path(folder), dice)
        with adopted(Path(folder)) as root, root.serve() as server:
            for _ in range(200):
                name, query = f"note {dice.randrange(NOTES)}", " ".join(f"w{dice.randrange(10, 300)}" for _ in range(3))
                for tool in ("search", "links", "backlinks", "orphans", "unresolved"):
                    server.call(tool, name=name, query=query)
                    seconds[tool].append(server.last_seconds)
            for number in range(20):
                Path(folder, "new.md").write_text(f"[[note {number}]]")
                server.call("backlinks", name=f"note {number}")
                seconds["backlinks after an edit"].append(server.last_seconds)
    for tool, times in seconds.items():
        print(f"{tool} / search: {median(times) / median(seconds['search']):.2f}")


if __name__ == "__main__":
    main()
