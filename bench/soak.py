"""One server under mixed calls and constant edits, beside eight shell users: no error, and nothing that grows.

Usage: soak.py [CALLS]
"""

import random
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from silica import Json, Server, adopted

WORDS = [f"z{first}{second}k" for first in "abcdefghij" for second in "aeiou"]
FILES = 60


def rewrite(tree: Path, dice: random.Random, number: int) -> None:
    words = " ".join(dice.choices(WORDS, k=30))
    note, code = f"# Part\n\n{words} [[n{dice.randrange(FILES)}]]\n", f"def f{number}():\n    # {words}\n    f1()\n"
    draft = tree / ".draft"
    draft.write_text(code if number % 2 else note)
    draft.replace(tree / f"n{number}.{'py' if number % 2 else 'md'}")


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


def use_of(server: Server, home: Path) -> str:
    process = Path(f"/proc/{server.pid}")
    memory = next(line for line in (process / "status").read_text().splitlines() if line.startswith("RssAnon"))
    stored = 0
    for path in home.rglob("*"):
        try:
            stored += path.stat().st_size
        except FileNotFoundError:
            continue
    descriptors = len(list((process / "fd").iterdir()))
    return f"{memory.split()[1]} KiB of memory, {descriptors} descriptors, {stored >> 10} KiB stored"


def main() -> None:
    calls = int(sys.argv[1]) if sys.argv[1:] else 100_000
    done = threading.Event()

    def repeat(pause: float, action: Callable[[random.Random], object], seed: int) -> int:
        dice, count = random.Random(seed), 0
        while not done.wait(pause):
            action(dice)
            count += 1
        return count

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(9) as pool:
        tree, dice = Path(folder), random.Random(0)
        for number in range(FILES):
            rewrite(tree, dice, number)
        with adopted(tree) as root, root.serve() as server:
            edits = pool.submit(repeat, 0.05, lambda own: rewrite(tree, own, own.randrange(FILES)), 0)
            shells = [pool.submit(repeat, 0.5, lambda own: root.run("search", own.choice(WORDS)), n) for n in range(8)]
            began = time.monotonic()
            try:
                for number in range(1, calls + 1):
                    reply = any_call(server, dice)
                    assert "error" not in reply, reply
                    if number % (calls // 10) == 0:
                        print(
                            f"{number} calls, {time.monotonic() - began:.0f} s: {use_of(server, root.home)}", flush=True
                        )
            finally:
                done.set()
            print(f"beside {edits.result()} edits and {sum(shell.result() for shell in shells)} shell searches")


if __name__ == "__main__":
    main()
