"""Real kills, a disk that is really full, and a bomb of full size."""

import json
import os
import random
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from sandbox import PROGRAM, SANITIZERS, SandboxTest

# Runs in a mount namespace of its own, where the root and the state lie on a small disk.
ON_FULL_DISK = """
import json, os, pathlib, subprocess, sys

def run(*arguments):
    done = subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True)
    return json.loads(done.stdout) if done.stdout else done.stderr

os.chdir(os.environ["HOME"])
os.makedirs("root"), os.makedirs(".cursor"), os.chdir("root")
pathlib.Path("a.md").write_text("walnut")
pathlib.Path("../.cursor/mcp.json").write_text("{}")
run("init")
pathlib.Path("b.md").write_text("walnut almond")
subprocess.run(["/bin/dd", "if=/dev/zero", "of=../filler"], capture_output=True)
replies = [run("index"), run("search", "walnut"), run("write-note", "a", "--body", "new"), run("setup", "cursor")]
os.remove("../filler")
texts = [pathlib.Path(name).read_text() for name in ["a.md", "../.cursor/mcp.json"]]
print(json.dumps([*replies, run("index"), texts, [str(path) for path in pathlib.Path("..").rglob("*.tmp")]]))
"""


class MishapTest(SandboxTest):
    def kill_while_writing(self, folder, *arguments):
        """Kills the run a moment after its temporary file appears. Says whether one was left."""
        with subprocess.Popen([PROGRAM, *arguments], cwd=self.root, env=self.env, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not list(folder.glob(f".silica-{process.pid}-*")):
                pass
            time.sleep(self.dice.choice([0, 0, 0.002, 0.02]))
            process.kill()
        return bool(list(folder.glob(".silica-*")))

    def test_a_killed_writer_leaves_the_old_note_or_the_new(self):
        self.dice = random.Random(1)
        note, body = self.write("notes/a.md", "old"), self.write(self.home / "body", "walnut " * 300_000)
        interrupted = 0
        for _ in range(12):
            note.write_text("old")
            interrupted += self.kill_while_writing(note.parent, "write-note", "notes/a", "--body-file", body)
            self.assertIn(note.read_text(), ["old", body.read_text()])
            self.assertLessEqual(len(os.listdir(note.parent)), 2)
        self.reply("write-note", "notes/a", "--body", "last")
        self.assertEqual(os.listdir(note.parent), ["a.md"])
        print(interrupted, "of 12 were killed before their rename")

    def test_a_killed_setup_leaves_the_old_config_or_the_new(self):
        self.dice = random.Random(2)
        old = json.dumps({"history": "x" * 2_000_000})
        config = self.write(self.home / ".cursor/mcp.json", old)
        self.run_program("setup", "cursor")
        new = config.read_text()
        for _ in range(8):
            config.write_text(old)
            self.kill_while_writing(config.parent, "setup", "cursor")
            self.assertIn(config.read_text(), [old, new])
        config.write_text(old)
        self.run_program("setup", "cursor")
        self.assertEqual(list(config.parent.glob(".silica-*")), [])
        self.assertEqual({path.read_text() for path in config.parent.glob("*.bak.*")}, {old})

    def test_a_full_disk_costs_nothing_that_was_stored(self):
        script = '/bin/mount -t tmpfs -o size=1m none "$HOME" && exec "$@"'
        confined = ["/usr/bin/unshare", "-Urm", "/bin/sh", "-c", script, "sh"]
        options = {"env": self.env | {"SILICA_HOME": str(self.home / "state")}, "capture_output": True, "text": True}
        if not Path(confined[0]).exists() or subprocess.run([*confined, "/bin/true"], **options).returncode != 0:
            self.skipTest("no disk can be mounted in a user namespace")
        done = subprocess.run([*confined, sys.executable, "-c", ON_FULL_DISK, PROGRAM], **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        index, search, note, setup, later, texts, litter = json.loads(done.stdout)
        for refusal in [index["error"]["hint"], note["error"]["hint"], setup]:
            self.assertIn("No space left", refusal)
        self.assertEqual({hit["path"] for hit in search["hits"]}, {"a.md", "b.md"})
        self.assertEqual((later["docs"], later["changed"]), (2, 1))
        self.assertEqual((texts, litter), (["walnut", "{}"], []))

    def test_a_bomb_of_600_megabytes_is_not_unpacked(self):
        with zipfile.ZipFile(self.root / "bomb.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            relation = '<Relationship Id="a" Type="x/officeDocument" Target="d.xml"/>'
            archive.writestr("_rels/.rels", f"<Relationships>{relation}</Relationships>")
            with archive.open("d.xml", "w") as part:
                for _ in range(600):
                    part.write(b" " * 1_000_000)
        with subprocess.Popen([PROGRAM, "index"], cwd=self.root, env=self.env, stdout=subprocess.PIPE) as process:
            self.assertIn("256 MiB", json.load(process.stdout)["failed"]["bomb.docx"])
            _, process.returncode, usage = os.wait4(process.pid, 0)
        self.assertTrue(SANITIZERS or usage.ru_maxrss < 150 * 1024, usage.ru_maxrss)
