"""One server under mixed calls, edits and branch switches, beside eight shell users: no error, and nothing grows.

Usage: soak.py [CALLS]
"""

import random
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from silica import Json, Server, adopted

WORDS = [f"z{first}{second}k" for first in "abcdefghij" for second in "aeiou"]
FILES, SAMPLES = 60, 200


def rewrite(tree: Path, dice: random.Random, number: int) -> None:
    words = " ".join(dice.choices(WORDS, k=30))
    note, code = f"# Part\n\n{words} [[n{dice.randrange(FILES)}]]\n", f"def f{number}():\n    # {words}\n    f1()\n"
    draft = tree / f".draft{threading.get_ident()}"
    draft.write_text(code if number % 2 else note)
    draft.replace(tree / f"n{number}.{'py' if number % 2 else 'md'}")


def switch_branch(tree: Path, dice: random.Random) -> None:
    """Half of the files change at once, which makes the index keep their earlier entries."""
    for number in dice.sample(range(FILES), FILES // 2):
        rewrite(tree, dice, number)


def any_call(server: Server, dice: random.Random) -> Json:
    note, code = 2 * dice.randrange(FILES // 2), 2 * dice.randrange(FILES // 2) + 1
    calls: list[tuple[int, str, Json]] = [
        (50, "search", {"query": " ".join(dice.choices(WORDS, k=2))}),
        (30, "read", {"path": f"n{note}.md", "section": "Part"}),
        (8, "code_pack", {"target": f"n{code}.py#f{code}"}),
        (6, "files", {"limit": 10}),
        (5, "backlinks", {"name": f"n{note}"}),
        (1, "write_note", {"path": f"written/{note % 8}", "body": dice.choice(WORDS)}),
    ]
    _, tool, arguments = dice.choices(calls, [weight for weight, _, _ in calls])[0]
    return server.call(tool, **arguments)


def use_of(server: Server, home: Path) -> tuple[int, int, int]:
    """KiB of memory, descriptors, and KiB stored."""
    process = Path(f"/proc/{server.pid}")
    memory = next(line for line in (process / "status").read_text().splitlines() if line.startswith("RssAnon"))
    stored = 0
    for path in home.rglob("*"):
        try:
            stored += path.stat().st_size
        except FileNotFoundError:
            continue
    return int(memory.split()[1]), len(list((process / "fd").iterdir())), stored >> 10


def report(uses: list[tuple[int, int, int]]) -> bool:
    """Each goes up and down with merges, so the medians of quarters are compared. The first is the warming up."""
    is_steady = True
    for name, values in zip(["memory, KiB", "descriptors", "stored, KiB"], zip(*uses, strict=True), strict=True):
        quarters = [median(values[at : at + SAMPLES // 4]) for at in range(0, SAMPLES, SAMPLES // 4)]
        print(f"{name}: {', '.join(f'{each:.0f}' for each in quarters)} by quarter; at most {max(values)}")
        is_steady &= quarters[-1] <= 1.25 * quarters[1]
    return is_steady


def main() -> int:
    calls = int(sys.argv[1]) if sys.argv[1:] else 100_000
    done = threading.Event()

    def repeat(pause: float, action: Callable[[random.Random], object], seed: int) -> int:
        dice, count = random.Random(seed), 0
        while not done.wait(pause):
            action(dice)
            count += 1
        return count

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(10) as pool:
        tree, dice = Path(folder), random.Random(0)
        for number in range(FILES):
            rewrite(tree, dice, number)
        with adopted(tree) as root, root.serve() as server:
            edits = pool.submit(repeat, 0.05, lambda own: rewrite(tree, own, own.randrange(FILES)), 0)
            switches = pool.submit(repeat, 2, lambda own: switch_branch(tree, own), 1)
            shells = [pool.submit(repeat, 0.5, lambda own: root.run("search", own.choice(WORDS)), n) for n in range(8)]
            uses = []
            try:
                for number in range(1, calls + 1):
                    reply = any_call(server, dice)
                    assert "error" not in reply, reply
                    if number % (calls // SAMPLES) == 0:
                        uses.append(use_of(server, root.home))
            finally:
                done.set()
            searches = sum(shell.result() for shell in shells)
            print(f"{calls} calls, {edits.result()} edits, {switches.result()} switches, {searches} shell searches")
    return 0 if report(uses) else 1


if __name__ == "__main__":
    sys.exit(main())
