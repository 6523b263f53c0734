"""What write-note puts on top of a note, as another YAML parser reads it."""

import json
import random

import yaml
from sandbox import SandboxTest

PIECES = "yes No null ~ 1 1e3 0x1F 1_000 12:30 2026-01-01 .inf --- ... - ? : # & * ! | > % @ ` ' = << [[a]] {a} é 検 🐝"
TRICKY = [
    *PIECES.split(),
    *["", " ", "a: b", "a #b", " a", "a ", "a\nb", "\n---\n", "plain words"],
    *'"\\\t\r\0\x7f\x85\u2028\ufeff',
]


def any_value(dice, depth):
    kind = dice.randrange(5 if depth > 0 else 3)
    if kind == 0:
        return dice.choice([None, True, False, 0, -7, 2**63, 1.5, 1e20, 1e-9, -0.25, 3.0])
    if kind < 3:
        return "".join(dice.choices(TRICKY, k=kind))
    items = [any_value(dice, depth - 1) for _ in range(dice.randrange(4))]
    return items if kind == 3 else dict(zip(dice.sample(TRICKY, len(items)), items, strict=True))


class FrontMatterTest(SandboxTest):
    def test_values_read_back_as_given(self):
        dice = random.Random(1)
        for _ in range(30):
            given = {key: any_value(dice, 3) for key in dice.sample(TRICKY, 25)}
            self.reply("write-note", "a", "--body", "body", "--frontmatter", json.dumps(given))
            block = (self.root / "a.md").read_bytes().decode().removesuffix("---\nbody")
            self.assertEqual(json.dumps(yaml.safe_load(block)), json.dumps(given))

    def test_a_body_in_another_encoding_joins_its_front_matter_as_utf8(self):
        arguments = ["write-note", "a", "--body-file", "body.txt", "--frontmatter", '{"by": "Zoë"}']
        body = "# Café\n\nUne crème brûlée très légère, déjà servie.\n"
        for encoding in ["utf-8-sig", "utf-16", "cp1252"]:
            (self.root / "body.txt").write_bytes(body.encode(encoding))
            self.reply(*arguments)
            self.assertEqual((self.root / "a.md").read_text(), '---\nby: "Zoë"\n---\n' + body)
        self.write("body.txt", "---\nby: me\n---\ntext")
        self.assertIn("not both", self.reply(*arguments, code=1)["error"]["hint"])

    def test_front_matter_of_lists_alone_is_not_stacked(self):
        arguments = ("write-note", "a", "--body=---\ntags: [x]\n---\nhi\n", "--frontmatter", '{"k": 1}')
        self.assertIn("not both", self.reply(*arguments, code=1)["error"]["hint"])

    def test_an_empty_guard_is_refused(self):
        self.run_program("write-note", "a", "--body", "x", "--expect-version", "", code=2)
        self.assertFalse((self.root / "a.md").exists())
