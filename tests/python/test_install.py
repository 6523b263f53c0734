"""The program as a package leaves it: one file, anywhere."""

import shutil
import subprocess
import sys
import tomllib

from sandbox import CHECKOUT, HANG_GUARD, PROGRAM, SandboxTest


class InstallTest(SandboxTest):
    def copy_to(self, folder):
        (self.home / folder).mkdir(parents=True)
        return shutil.copy(PROGRAM, self.home / folder)

    def run_copy(self, *command):
        return subprocess.run(command, cwd=self.root, env=self.env, capture_output=True, text=True, timeout=HANG_GUARD)

    def test_a_lone_copy_reads_source_and_documents(self):
        done = self.run_copy(sys.executable, CHECKOUT / "scripts/smoke.py", self.copy_to("bin"))
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_setup_registers_no_path_in_the_cache_of_uv(self):
        done = self.run_copy(self.copy_to(".cache/uv/archive-v0/Ab3/bin"), "setup", "cursor")
        self.assertIn("uv tool install", done.stdout + done.stderr)
        self.assertFalse((self.home / ".cursor").exists())

    def test_the_packages_have_the_version_of_the_program(self):
        version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
        self.assertEqual(self.run_program("--version").stdout.split()[-1], version)
