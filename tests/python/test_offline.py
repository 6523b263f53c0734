"""Nothing leaves the machine. Each test runs in a network namespace that has only loopback and a mock proxy."""

import fcntl
import json
import os
import shutil
import socket
import struct
import subprocess
import sys
import threading
import time
import unittest
from pathlib import Path

from models import tiny_onnx_model
from sandbox import CHECKOUT, HANG_GUARD, PROGRAM, SandboxTest
from test_docs import pdf

UNSHARE = ["/usr/bin/unshare", "--user", "--map-root-user", "--net"]
IS_CONFINED = [name for _, name in socket.if_nameindex()] == ["lo"] and "SILICA_TEST_CONFINED" in os.environ
# ONNX Runtime's uploader makes its first try some seconds after it starts.
SERVER_LIFE = 12


def packet_counts():
    """The namespace's own counters rise with each try to connect or to look a name up, even one that has no route."""
    counts = {}
    for name in ["snmp", "snmp6"]:
        path = Path("/proc/net", name)
        rows = [line.split() for line in path.read_text().splitlines()] if path.exists() else []
        if name == "snmp6":
            counts |= dict(rows)
        else:
            counts |= {
                names[0] + key: value
                for names, values in zip(rows[::2], rows[1::2], strict=True)
                for key, value in zip(names, values, strict=True)
            }
    watched = ["Ip:OutNoRoutes", "Ip:OutRequests", "Tcp:ActiveOpens", "Ip6OutNoRoutes", "Ip6OutRequests"]
    return {name: int(counts.get(name, 0)) for name in watched}


@unittest.skipIf(IS_CONFINED, "this is the inner run")
class Confinement(unittest.TestCase):
    def test_in_a_network_namespace(self):
        if not Path(UNSHARE[0]).exists() or subprocess.run([*UNSHARE, "/bin/true"], capture_output=True).returncode:
            self.skipTest("no network namespace can be made here")
        command = [*UNSHARE, sys.executable, "-B", "-m", "unittest", "-v", "test_offline.Offline"]
        done = subprocess.run(command, env=os.environ | {"SILICA_TEST_CONFINED": "1"}, capture_output=True, text=True)
        print(done.stderr)
        self.assertEqual(done.returncode, 0)
        self.assertNotIn("needs the namespace", done.stderr)


@unittest.skipUnless(IS_CONFINED, "it needs the namespace")
class Offline(SandboxTest):
    def setUp(self):
        super().setUp()
        set_flags, up_and_running = 0x8914, 0x41
        with socket.socket() as any_socket:
            fcntl.ioctl(any_socket, set_flags, struct.pack("16sH22x", b"lo", up_and_running))
        self.requests = []
        self.proxy = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        threading.Thread(target=self.refuse_all, daemon=True).start()
        self.url = f"http://127.0.0.1:{self.proxy.getsockname()[1]}"
        self.scratch = self.root.parent / "tmp"
        self.scratch.mkdir()
        names = ["http_proxy", "https_proxy", "all_proxy"]
        self.env |= {name: self.url for name in names + [name.upper() for name in names]}
        self.env |= {"TMPDIR": str(self.scratch), "PATH": os.environ["PATH"]}
        self.counts = packet_counts()

    def refuse_all(self):
        try:
            while True:
                with self.proxy.accept()[0] as client:
                    self.requests.append(client.recv(4096).split(b"\r\n")[0].decode())
                    client.sendall(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
        except OSError:
            return

    def assert_nothing_left(self):
        self.assertEqual(self.requests, [])
        self.assertEqual(packet_counts(), self.counts)
        self.assertEqual([*self.home.rglob("*"), *self.scratch.rglob("*")], [])

    def test_a_download_that_was_asked_for_is_noticed(self):
        self.write("a.md", "The car is in the garage.")
        variables = {"SILICA_EMBEDDING_MODEL": "model2vec/some/model", "HF_ENDPOINT": "http://hub.invalid"}
        self.run_program("index", "--embed", code=1, **variables)
        self.assertIn("hub.invalid/some/model", self.requests[0])
        self.assertNotEqual(packet_counts(), self.counts)

    def test_the_tools_send_nothing_and_write_only_in_our_folders(self):
        self.write("paper.pdf", pdf(1))
        self.write("page.html", '<p>A walnut</p><img src="http://127.0.0.1:9/a.png"><link href="http://127.0.0.1:9/a">')
        self.write("a.py", "def crack():\n    pass\n")
        self.reply("init")
        self.assertEqual(len(self.reply("search", "stragglers walnut")["hits"]), 2)
        self.reply("read", "paper.pdf", "--image")
        self.reply("code-pack", "crack")
        self.reply("write-note", "note", "--body", "![](http://127.0.0.1:9/a.png)")
        self.reply("import", "paper.pdf", SILICA_PDF_PROVIDER="tesseract")
        self.run_program("doctor")
        self.assert_nothing_left()

    def test_onnx_runtime_sends_nothing_and_writes_no_device_id(self):
        runtime = CHECKOUT / "build/onnxruntime"
        if not runtime.exists():
            self.skipTest("scripts/test has not fetched ONNX Runtime")
        model = tiny_onnx_model(self.root.parent / "model")
        self.write("a.md", "The car is in the garage.")
        self.reply("init")
        self.env |= {"SILICA_EMBEDDING_MODEL": f"onnx/{model}", "SILICA_ONNXRUNTIME": str(runtime)}
        self.assertEqual(self.reply("index", "--embed")["embeddings"]["embedded"], 1)
        self.assertEqual(self.reply("search", "car")["dense"]["state"], "ready")
        self.run_program("doctor")

        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [PROGRAM, "mcp", "--retrieval", "local-hybrid"]
        with subprocess.Popen(command, cwd=self.root, env=self.env, **pipes) as server:

            def ask(method, **params):
                print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), file=server.stdin)
                server.stdin.flush()
                return server.stdout.readline()

            ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "t", "version": "1"})
            for _ in range(SERVER_LIFE):
                reply = ask("tools/call", name="silica_search", arguments={"query": "car"})
                time.sleep(1)
            self.assertEqual(json.loads(json.loads(reply)["result"]["content"][0]["text"])["dense"]["state"], "ready")
        self.assert_nothing_left()

    def test_a_converter_is_told_to_send_no_usage_data(self):
        told = "$ORT_DISABLE_TELEMETRY $HF_HUB_DISABLE_TELEMETRY $DO_NOT_TRACK"
        program = self.write(self.root.parent / "bin/mineru", f'#!/bin/sh\necho "told {told}" > "$4/out.md"\n')
        program.chmod(0o700)
        self.write("paper.pdf", pdf(1))
        self.reply("import", "paper.pdf", PATH=str(program.parent), SILICA_PDF_PROVIDER="mineru")
        self.assertIn("told 1 1 1", (self.root / "paper.md").read_text())
        self.assert_nothing_left()

    def test_libreoffice_fetches_no_linked_picture(self):
        office = shutil.which("soffice")
        if not office:
            self.skipTest("LibreOffice is not installed")
        maker = self.root.parent / "maker"
        page = self.write(maker / "a.html", f'<p>{"Walnut trees grow. " * 9}</p><img src="{self.url}/a.png" width=9>')
        command = [office, "--headless", "--convert-to", "doc:MS Word 97", "--infilter=HTML (StarWriter)", page]
        env = {"HOME": str(maker), "PATH": os.environ["PATH"]}
        subprocess.run(command, cwd=self.root, env=env, check=True, capture_output=True, timeout=HANG_GUARD)
        self.assertTrue(self.requests, "left to itself, LibreOffice fetches the picture")
        self.requests.clear()
        time.sleep(0.2)
        self.counts = packet_counts()
        self.reply("import", "a.doc")
        self.assertIn("Walnut trees", (self.root / "a.md").read_text())
        self.assert_nothing_left()
