"""The installed library, used as a program outside the checkout would use it."""

import os
import shlex
import subprocess

from sandbox import HANG_GUARD, SandboxTest
from test_docs import pdf


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=5 * HANG_GUARD, **options)
    if done.returncode != 0:
        raise AssertionError(done.stdout + done.stderr)
    return done.stdout


class LibraryTest(SandboxTest):
    def test_the_installed_example_builds_and_searches(self):
        prefix = self.home / "prefix"
        run("cmake", "--install", os.environ["SILICA_BUILD"], "--prefix", prefix, "--component", "development")
        found = {"PKG_CONFIG_PATH": str(next(prefix.rglob("silica.pc")).parent)}
        flags = shlex.split(run("pkg-config", "--cflags", "--libs", "silica", env=os.environ | found))
        if sanitizers := os.environ["SILICA_SANITIZE"]:
            flags.append(f"-fsanitize={sanitizers}")
        program = self.home / "search"
        run(os.environ["CXX"], "-std=c++20", next(prefix.rglob("search.cpp")), *flags, "-o", program, cwd=self.home)

        self.write("jobs.py", "def stragglers():\n    pass\n")
        self.write("paper.pdf", pdf(1))
        hits = run(program, self.root, "stragglers", env=self.env).splitlines()
        self.assertCountEqual(hits, ["jobs.py:1 stragglers", "paper.pdf:1 p. 1"])
