"""Run clang-tidy on the given sources, skipping those that passed before with the same input.

Usage: tidy.py BUILD_FOLDER SOURCE...

A source's input is its preprocessed text with comments, its flags, .clang-tidy and clang-tidy's version.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "silica-core-tidy")


def compiler_and_flags(command: str) -> list[str]:
    """The command without its input, its output and GCC's precompiled header, which clang cannot read."""
    words = shlex.split(command)
    kept = words[: words.index("-o")]
    if "-Winvalid-pch" in kept:
        start = kept.index("-Winvalid-pch")
        del kept[start : start + 3]
    return kept


def check(source: Path, command: str, settings: bytes) -> bool:
    compiler, *flags = compiler_and_flags(command)
    text = subprocess.run([compiler, *flags, "-E", "-C", "-P", source], capture_output=True, check=True).stdout
    portable = (" ".join(flags).encode() + text).replace(os.fsencode(Path.cwd()), b"")
    mark = PASSED / hashlib.sha256(settings + portable).hexdigest()
    if mark.exists():
        return True
    arguments = [TIDY, "--quiet", str(source), "--", *flags, "-Wno-unknown-warning-option", "-Wno-error"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    mark.touch()
    return True


def main() -> int:
    build, *names = sys.argv[1:]
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    commands = {Path(entry["file"]).resolve(): entry["command"] for entry in entries}
    sources = [Path(name).resolve() for name in names]
    if unbuilt := [str(source) for source in sources if source not in commands]:
        print("not part of the build:", *unbuilt)
        return 1
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    settings = version + Path(".clang-tidy").read_bytes()
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda source: check(source, commands[source], settings), sources))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
