#!/usr/bin/env python3
"""Refuses system headers and `errno` outside src/platform, so that a new system needs no change above that layer."""

import re
import sys
from pathlib import Path

# A header is allowed if it is C++'s own, which has no dot or slash, or a library's that we name here.
LIBRARIES = re.compile(
    r"(CLI|curl|fmt|hwy|nlohmann|poppler|re2|spdlog|toml\+\+|tree_sitter|websocketpp|yaml-cpp)[/-].*"
    r"|(gumbo|libstemmer|md4c|onnxruntime_c_api|pdf_bundle|png|pugixml|sha2|uchardet|utf8proc|xxhash|zip)\.h(pp)?"
    r"|(Annot|Form|GfxFont|GfxState|PDFDoc|Page|TextOutputDev|UTF)\.h"  # These are poppler's core.
)
SYSTEM_FACING = {"cerrno", "climits", "clocale", "csignal", "ctime", "filesystem", "fstream"}
SYSTEM_NAMES = re.compile(r"\b(errno|getenv|setenv|STD(IN|OUT|ERR)_FILENO|PATH_MAX)\b")


def faults_in(text: str) -> list[tuple[int, str]]:
    faults = []
    for number, line in enumerate(text.splitlines(), 1):
        if include := re.match(r'\s*#\s*include\s*([<"])(.+?)[>"]', line):
            header = include[2]
            is_standard = re.fullmatch(r"\w+", header) and header not in SYSTEM_FACING
            is_system = include[1] == "<" and not is_standard and not LIBRARIES.fullmatch(header)
            if is_system or re.match(r"platform/\w+/", header):
                faults.append((number, header))
        elif name := SYSTEM_NAMES.search(re.sub(r'"(\\.|[^"\\])*"|//.*', "", line)):
            faults.append((number, name[0]))
    return faults


def main() -> int:
    found = 0
    for path in map(Path, sys.argv[1:]):
        for number, name in faults_in(path.read_text(encoding="utf-8")):
            print(f"{path}:{number}: {name} belongs in src/platform")
            found += 1
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
