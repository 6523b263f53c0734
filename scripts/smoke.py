"""Checks that an installed program indexes source, a PDF and a DOCX, searches them, writes a note and serves MCP.

Usage: smoke.py COMMAND...   (the program, after any emulator that runs it)

It needs only Python, and runs on every system.
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

# The second font has no file and no table of its own, so its text can be read only with Adobe's maps for Japanese.
PDF = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents 4 0 R/Resources<</Font<</A 5 0 R/B 6 0 R>>>>>> endobj
4 0 obj <</Length 93>> stream
BT /A 12 Tf 20 150 Td (The lighthouse keeper) Tj ET BT /B 12 Tf 20 100 Td <939491E4> Tj ET
endstream endobj
5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
6 0 obj <</Type/Font/Subtype/Type0/BaseFont/Mincho/Encoding/90ms-RKSJ-H/DescendantFonts[7 0 R]>> endobj
7 0 obj <</Type/Font/Subtype/CIDFontType2/BaseFont/Mincho
  /CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>> endobj
trailer <</Root 1 0 R>>
"""
DOCX_PARTS = (
    '<Relationships><Relationship Id="r1" Target="word/document.xml" '
    'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>'
)
DOCX_BODY = (
    '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'
    "<w:body><w:p><w:r><w:t>A lighthouse stands here.</w:t></w:r></w:p></w:body></w:document>"
)


def fill(root: Path) -> None:
    (root / "src").mkdir(parents=True)
    (root / "src/küste.py").write_text("def lighthouse():\n    pass\n")
    (root / "paper.pdf").write_bytes(PDF)
    with zipfile.ZipFile(root / "letter.docx", "w") as archive:
        archive.writestr("_rels/.rels", DOCX_PARTS)
        archive.writestr("word/document.xml", DOCX_BODY)


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {found!a}, wanted {wanted!a}")


def paths_in(reply: Any) -> list[str]:
    return sorted(hit["path"] for hit in reply["hits"])


def main() -> None:
    command = [str(Path(word).resolve()) if Path(word).is_file() else word for word in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        fill(root)
        variables = os.environ | {"HOME": scratch, "USERPROFILE": scratch, "SILICA_HOME": str(Path(scratch, "state"))}

        def run(*arguments: str, given: str = "") -> Any:
            output = subprocess.check_output([*command, *arguments], cwd=root, env=variables, input=given.encode())
            return json.loads(output)

        everything = ["letter.docx", "paper.pdf", "src/küste.py"]
        run("init")
        expect("search", paths_in(run("search", "lighthouse")), everything)
        expect("Japanese", paths_in(run("search", "灯台")), ["paper.pdf"])
        call = {"name": "silica_search", "arguments": {"query": "lighthouse"}}
        message = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
        served = run("mcp", given=message + "\n")["result"]["content"][0]["text"]
        expect("MCP", paths_in(json.loads(served)), everything)
        run("write-note", "tide.md", "--body-file", "-", given="The tide turns.\n")
        expect("a new note", paths_in(run("search", "tide")), ["tide.md"])
    print("smoke test: passed")


if __name__ == "__main__":
    main()
