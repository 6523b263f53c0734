"""A scratch root and home for each test. SILICA_PROGRAM is the path of the binary."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.path.realpath(os.environ.get("SILICA_TESTED") or os.environ["SILICA_PROGRAM"])
SANITIZERS = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
CHECKOUT = Path(__file__).resolve().parents[2]
HANG_GUARD = 120


class SandboxTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        base = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="silica-test-"))).resolve()
        self.root, self.home = base / "root", base / "home"
        self.root.mkdir()
        self.home.mkdir()
        self.env = {"HOME": str(self.home), "SILICA_HOME": str(base / "state"), "PATH": ""} | SANITIZERS

    def write(self, path, text):
        path = self.root / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def run_program(self, *arguments, code=0, stdin="", cwd=None, **variables):
        done = subprocess.run(
            [PROGRAM, *arguments],
            cwd=cwd or self.root,
            env=self.env | variables,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=HANG_GUARD,
        )
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done

    def reply(self, *arguments, **options):
        return json.loads(self.run_program(*arguments, **options).stdout)
