"""Run clang-tidy on the given sources, skipping those that passed before with the same input.

Usage: tidy.py BUILD_FOLDER SOURCE...

A source's input is its preprocessed text with comments, its flags, .clang-tidy and clang-tidy's version. Most of
clang-tidy's time goes to the standard headers, so sources with the same flags are joined and checked as one.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-19"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "silica-core-tidy")
LARGEST_BATCH = 16


@dataclass
class Source:
    path: Path
    flags: list[str]
    mark: Path  # It exists once the source has passed.
    names: set[str]  # Roughly, what it declares at its top level, which no other source of its batch may.


def compiler_and_flags(command: str) -> list[str]:
    """The command without its input, its output and GCC's precompiled header, which clang cannot read."""
    words = shlex.split(command)
    kept = words[: words.index("-o")]
    if "-Winvalid-pch" in kept:
        start = kept.index("-Winvalid-pch")
        del kept[start : start + 3]
    return kept


def describe(path: Path, command: str, settings: bytes) -> Source:
    compiler, *flags = compiler_and_flags(command)
    text = subprocess.run([compiler, *flags, "-E", "-C", "-P", path], capture_output=True, check=True).stdout
    portable = (" ".join(flags).encode() + text).replace(os.fsencode(Path.cwd()), b"")
    declaration = r"(?m)^(?:(?:class|struct|enum class|enum) (\w+)|(?!namespace)[a-zA-Z][^(={\n]* (\w+) ?[(={])"
    names = {kind or other for kind, other in re.findall(declaration, path.read_text())}
    return Source(path, flags, PASSED / hashlib.sha256(settings + portable).hexdigest(), names)


def batches_of(sources: list[Source]) -> list[list[Source]]:
    def fits(source: Source, other: Source) -> bool:
        return source.flags == other.flags and source.names.isdisjoint(other.names)

    batches: list[list[Source]] = []
    for source in sources:
        with_room = (batch for batch in batches if len(batch) < LARGEST_BATCH)
        if batch := next((batch for batch in with_room if all(fits(source, other) for other in batch)), None):
            batch.append(source)
        else:
            batches.append([source])
    return sorted(batches, key=len, reverse=True)


def joined(batch: list[Source]) -> tuple[str, list[str]]:
    """The sources as one text, and each of its lines' own place."""
    lines: list[str] = []
    places: list[str] = []
    for source in batch:
        included = {line for line in lines if line.startswith("#include")}
        for number, line in enumerate(source.path.read_text().split("\n"), 1):
            lines.append("" if line in included else line)
            places.append(f"{source.path}:{number}")
    return "\n".join(lines), places


def check(batch: list[Source]) -> bool:
    text, places = joined(batch)
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as file:
        print(text, file=file, flush=True)
        path = file.name if len(batch) > 1 else str(batch[0].path)
        flags = [*batch[0].flags, "-Wno-unknown-warning-option", "-Wno-error"]
        command = [TIDY, "--quiet", "--config-file=.clang-tidy", path, "--", *flags]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        for source in batch:
            source.mark.touch()
        return True
    if len(batch) > 1 and "clang-diagnostic-error" in result.stdout:
        # They do not compile as one after all.
        return check(batch[::2]) & check(batch[1::2])
    found = re.sub(re.escape(file.name) + r":(\d+)", lambda place: places[int(place[1]) - 1], result.stdout)
    print(found or result.stderr, flush=True)
    return False


def sources_in(compiled: Path) -> list[Path]:
    """The build joins sources too."""
    if compiled.parent.name != "Unity":
        return [compiled]
    return [Path(name) for name in re.findall(r'#include "(.+)"', compiled.read_text())]


def main() -> int:
    build, *names = sys.argv[1:]
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    commands = {path.resolve(): entry["command"] for entry in entries for path in sources_in(Path(entry["file"]))}
    paths = [Path(name).resolve() for name in names]
    if unbuilt := [str(path) for path in paths if path not in commands]:
        print("not part of the build:", *unbuilt)
        return 1
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    settings = version + Path(".clang-tidy").read_bytes()
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sources = pool.map(lambda path: describe(path, commands[path], settings), paths)
        passed = list(pool.map(check, batches_of([source for source in sources if not source.mark.exists()])))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
