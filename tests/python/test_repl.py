"""The repl in a pseudo-terminal, against a scripted loopback endpoint."""

import fcntl
import json
import os
import queue
import select
import subprocess
import termios
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sandbox import HANG_GUARD, PROGRAM, SandboxTest

PROMPT = "silica> "
HANG = object()
DONE = "data: [DONE]\n\n"


def events(*deltas):
    chunks = (json.dumps({"choices": [{"delta": delta}]}, ensure_ascii=False) for delta in deltas)
    return ": hello\r\n\r\n" + "".join(f"data: {chunk}\r\n\r\n" for chunk in chunks)


def says(text):
    return [events({"content": text}), DONE]


def call(index, name=None, arguments=None, **more):
    return {"tool_calls": [{"index": index, "function": {"name": name, "arguments": arguments}, **more}]}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body | {"path": self.path, "key": self.headers["Authorization"]})
        parts = self.server.script.get(timeout=HANG_GUARD)
        self.send_response(parts.pop(0) if isinstance(parts[0], int) else 200)
        self.end_headers()
        for part in parts:
            if part is HANG:
                self.rfile.read()
                return
            data = part.encode()
            for at in range(0, len(data), 7):  # cuts through lines and characters
                self.wfile.write(data[at : at + 7])

    def log_message(self, *_):
        pass


class ReplTest(SandboxTest):
    def setUp(self):
        super().setUp()
        self.write("bees.md", "# Swarming\n\nThe old queen leaves in spring.\n")
        self.model = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), Model))
        self.model.requests, self.model.script = [], queue.Queue()
        threading.Thread(target=self.model.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(self.model.shutdown)
        self.env |= {
            "SILICA_MODEL": "openai/tiny/v2",
            "OPENAI_API_KEY": "sk-secret",
            "SILICA_PROVIDER_BASE_URL": f"http://127.0.0.1:{self.model.server_port}/v1/",
            "TERM": "xterm",
        }

    def script(self, *answers):
        for answer in answers:
            self.model.script.put(list(answer))

    def start(self):
        self.terminal, inner = os.openpty()
        self.addCleanup(os.close, self.terminal)
        self.process = subprocess.Popen(
            [PROGRAM, "repl"],
            cwd=self.root,
            env=self.env,
            stdin=inner,
            stdout=inner,
            stderr=inner,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        os.close(inner)
        self.type("", PROMPT)

    def type(self, keys, until="\n" + PROMPT):
        os.write(self.terminal, keys.encode())
        shown = b""
        while until.encode() not in shown:
            self.assertTrue(select.select([self.terminal], [], [], HANG_GUARD)[0], shown)
            shown += os.read(self.terminal, 65536)
        # The prompt is drawn just before the editor takes the terminal over.
        while until.endswith(PROMPT) and termios.tcgetattr(self.terminal)[3] & termios.ICANON:
            time.sleep(0.005)
        return shown.decode()

    def last_messages(self):
        return self.model.requests[-1]["messages"]

    def test_search_and_read_need_no_model(self):
        del self.env["SILICA_MODEL"]
        self.env["NO_COLOR"] = "1"
        self.write("Hive.md", "# Care\n\n- **Feed** " + "syrup " * 20 + "[now](https://e.org)\n```\n*raw*\n```\n")
        self.start()
        self.assertIn("3:The old queen leaves", self.type("/search queen\n"))
        self.assertNotIn("The old queen", self.type("/search queen --without leaves --glob '*.md'\n"))
        lines = self.type("/read hive\n").splitlines()
        wrapped = ["• Feed" + " syrup" * 12, " " + " syrup" * 8 + " now (https://e.org)"]
        self.assertEqual(lines[2:-1], ["Care", "", *wrapped, "    *raw*"])
        self.assertIn("needs a model", self.type("why?\n"))

    def test_tool_calls_split_across_chunks_are_run_and_errors_go_back_to_the_model(self):
        self.script(
            [
                events(
                    call(0, "silica_search", '{"que', id="first"),
                    call(1, "no_such_tool", "{"),
                    call(0, None, 'ry":"queen"}'),
                    call(2, "silica_read", '{"path":"long.md"}'),
                ),
                DONE,
            ],
            says("In spring, café \x1b[2J(bees.md:3)."),
        )
        self.write("long.md", "many words here\n" * 2000)
        self.start()
        shown = self.type("when?\r")
        self.assertIn('[silica_search {"query":"queen"}]', shown)
        self.assertIn("In spring, café \ufffd[2J(bees.md:3).", shown)

        request = self.model.requests[-1]
        self.assertEqual(
            (request["path"], request["model"], request["key"]), ("/v1/chat/completions", "tiny/v2", "Bearer sk-secret")
        )
        self.assertEqual(len(request["tools"]), 10)
        system, _, asked, found, unknown, long = request["messages"]
        self.assertIn(str(self.root), system["content"])
        self.assertEqual([each["id"] for each in asked["tool_calls"]], ["first", "call_1", "call_2"])
        self.assertEqual(asked["tool_calls"][1]["function"]["arguments"], "{}")
        self.assertEqual(json.loads(found["content"])["hits"][0]["path"], "bees.md")
        self.assertEqual(unknown["tool_call_id"], "call_1")
        self.assertIn("no tool named", unknown["content"])
        self.assertEqual(json.loads(long["content"])["next_start"], 501)

    def test_reasoning_goes_back_as_it_came_and_content_may_be_a_list(self):
        thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
        block = {"type": "reasoning.text", "index": 0}
        deltas = [
            {"reasoning_content": "Because", "reasoning_details": [block | {"text": "a", "signature": ""}]},
            {"content": [thought], "reasoning_details": [block | {"text": "b", "signature": "s"}]},
            {"content": [{"type": "text", "text": "In spring."}]},
        ]
        self.script([events(*deltas), DONE], [400, "tools need reasoning_effort none"], says("Yes."))
        shown = self.run_program("repl", stdin="when?\nsure?\n").stdout
        self.assertRegex(shown, r"(?s)In spring\..*Yes\.")
        self.assertNotIn("Hm.", shown)
        answer = self.last_messages()[2]
        self.assertEqual(answer["content"], [thought, {"type": "text", "text": "In spring."}])
        self.assertEqual(answer["reasoning_content"], "Because")
        self.assertEqual(answer["reasoning_details"], [block | {"text": "ab", "signature": "s"}])
        self.assertEqual([each.get("reasoning_effort") for each in self.model.requests], [None, None, "none"])

    def test_a_note_is_replaced_only_after_a_yes(self):
        def write(path):
            return [events(call(0, "silica_write_note", json.dumps({"path": path, "body": "new"}))), DONE]

        self.script(write("wasps"), says("Made."), write("bees"), says("Left."), write("bees"), says("Done."))
        self.start()
        self.assertNotIn("Replace", self.type("make one\r"))
        self.assertEqual((self.root / "wasps.md").read_text(), "new")
        for answer, text in [("", "The old queen"), ("y", "new")]:
            self.assertIn("Replace bees.md?", self.type("change it\r", "[y/N] "))
            while termios.tcgetattr(self.terminal)[3] & termios.ICANON:
                time.sleep(0.005)
            self.type(answer + "\r")
            self.assertIn(text, (self.root / "bees.md").read_text())
        self.assertIn("declined", self.model.requests[3]["messages"][-1]["content"])

    def test_calls_with_one_index_stay_apart_and_cuts_are_told(self):
        self.write("long.md", "many words here\n" * 2000)
        wide = '{"query":"words","width":8000}'
        cut = 'data: {"choices":[{"delta":{},"finish_reason":"length"}]}\n'
        calls = events(call(0, "silica_files", "{}", id="a"), call(0, "silica_search", "", id="b"), call(0, None, wide))
        self.script([calls, DONE], [events({"content": "Half"})], [cut, DONE])
        self.assertRegex(self.run_program("repl", stdin="one\ntwo\n").stdout, "(?s)Half.*ended early.*limit of tokens")
        files, found = self.model.requests[1]["messages"][-2:]
        self.assertEqual((files["tool_call_id"], json.loads(files["content"])["total"]), ("a", 2))
        self.assertTrue(found["content"][12000:].startswith("\n[truncated"))

    def test_a_refusal_and_a_filter_are_shown(self):
        filtered = 'data: {"choices":[{"delta":{},"finish_reason":"content_filter"}]}\n'
        self.script([events({"refusal": "I decline."}), DONE], [filtered, DONE])
        self.assertRegex(self.run_program("repl", stdin="one\ntwo\n").stdout, "(?s)I decline.*content filter")

    def test_ctrl_c_and_a_server_error_end_only_the_turn(self):
        self.script([events({"content": "Let me th"}), HANG], [500, "bad key sk-secret"], says("Fine."))
        self.start()
        self.type("one\r", "Let me th")
        self.assertIn("(interrupted)", self.type("\x03"))
        self.assertIn("answered 500: bad key ***", self.type("two\r"))
        self.assertIn("Fine.", self.type("three\r"))
        self.assertEqual([each["content"] for each in self.last_messages()[1:]], ["three"])
        os.write(self.terminal, b"\x03")
        self.assertEqual(self.process.wait(HANG_GUARD), 0)
        self.assertTrue(termios.tcgetattr(self.terminal)[3] & termios.ECHO)

    def test_lines_are_edited_and_recalled_in_a_later_run(self):
        self.script(says("a"), says("b"))
        self.start()
        self.type("wrld é\x01\x06o\r")
        os.write(self.terminal, b"\x04")
        self.assertEqual(self.process.wait(HANG_GUARD), 0)
        self.start()
        self.type("\x1b[A\r")
        self.assertEqual([each["messages"][-1]["content"] for each in self.model.requests], ["world é", "world é"])

    def test_commands_and_skills(self):
        self.script(says("a"), says("b"), says("c"))
        shown = self.run_program(
            "repl", stdin="/help\n/tools\none\ntwo\n/clear\n/nope\n/explain swarms $1\n/q\nunread\n"
        ).stdout
        for part in ("/diagram: Draw", "silica_orphans", "no command /nope"):
            self.assertIn(part, shown)
        self.assertEqual([len(each["messages"]) for each in self.model.requests], [2, 4, 2])
        self.assertTrue(
            self.last_messages()[1]["content"].startswith("Explain this from the project's files: swarms $1\n")
        )

    def test_a_turn_ends_after_25_calls(self):
        self.script(*[[events(call(0, "silica_files", "{}"))]] * 25)
        self.assertIn("no answer in 25 calls", self.run_program("repl", stdin="go\n").stdout)
        self.assertEqual((len(self.model.requests), self.last_messages()[-1]["role"]), (25, "user"))
