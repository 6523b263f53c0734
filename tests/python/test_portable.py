"""The lint that keeps system headers in src/platform."""

import subprocess
import sys

from sandbox import CHECKOUT, SandboxTest


class PortableTest(SandboxTest):
    def check(self, source):
        command = [sys.executable, CHECKOUT / "scripts/check_portable.py", self.write("a.cpp", source)]
        return subprocess.run(command, capture_output=True).returncode

    def test_system_headers_and_errno_are_refused(self):
        for source in ["#include <unistd.h>", "#include <sys/stat.h>", "#include <windows.h>", "int e = errno;"]:
            self.assertEqual(self.check(source), 1, source)

    def test_standard_and_library_headers_pass(self):
        self.assertEqual(self.check('#include <vector>\n#include <zip.h>\nauto s = "errno";  // errno\n'), 0)
