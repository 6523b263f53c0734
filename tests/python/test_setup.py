"""`setup` for every client, read back by other projects' parsers."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from clients import BY_NAME, CLIENTS, SHARED
from sandbox import CHECKOUT, PROGRAM, SandboxTest

SERVER = [PROGRAM, "mcp", "--retrieval", "local-hybrid", "--format", "text"]
OTHER = {"command": "npx", "args": ["-y", "other"], "env": {"TOKEN": "t"}}
SKILLS = sorted(path.name for path in (CHECKOUT / "skills").iterdir())


def is_subsequence(part, whole):
    rest = iter(whole)
    return all(item in rest for item in part)


class SetupTest(SandboxTest):
    def place(self, path):
        return (self.root if path.startswith("./") else self.home) / path

    def given(self, client, text):
        return self.write(self.place(client.path), text)

    def setup(self, *arguments, **options):
        return self.run_program("setup", *arguments, **options).stdout

    def expected(self, client):
        root = str(self.root) if client.root == "." else client.root
        return client.entry(SERVER + (["--vault", root] if root else []))

    def files(self):
        return {path: path.read_bytes() for path in self.home.parent.rglob("*") if path.is_file()}

    def each_client(self, check):
        for client in CLIENTS:
            self.setUp()
            with self.subTest(client.path):
                check(client)

    def test_an_absent_config_is_made(self):
        def check(client):
            path = self.place(client.path)
            if client.path.startswith("./"):
                self.assertIn("--config", self.run_program("setup", client.name, code=1).stderr)
                return self.assertEqual(self.files(), {})
            self.setup(client.name, *(["--config", path] if client.path == ".continue/config.yaml" else []))
            self.assertEqual(client.servers(path.read_text()), {"silica-core": self.expected(client)})
            self.assertEqual(path.stat().st_mode & 0o777, 0o600)

        self.each_client(check)

    def test_an_empty_config_is_filled(self):
        def check(client):
            path = self.given(client, "")
            if client.name == "librechat":
                return self.assertIn("version", self.run_program("setup", client.name, code=1).stderr)
            self.setup(client.name)
            self.assertEqual(client.servers(path.read_text()), {"silica-core": self.expected(client)})
            if client.path == ".continue/config.yaml":
                self.assertEqual(client.parse(path.read_text()).keys(), {"name", "version", "mcpServers"})
            self.setup(client.name, "--remove")
            self.assertEqual(client.servers(path.read_text()), {})

        self.each_client(check)

    def test_a_lived_in_config_keeps_every_byte(self):
        def check(client):
            before = client.text({"other": OTHER})
            path = self.given(client, before)
            path.chmod(0o640)
            self.setup(client.name)
            after = path.read_text()
            self.assertEqual(client.servers(after), client.servers(before) | {"silica-core": self.expected(client)})
            self.assertTrue(is_subsequence(before, after))
            [backup] = path.parent.glob(path.name + ".bak.????????-??????")
            self.assertEqual(backup.read_text(), before)
            self.assertEqual([file.stat().st_mode & 0o777 for file in (path, backup)], [0o640, 0o640])
            if client.skills:
                self.assertEqual(sorted(os.listdir(self.place(client.skills))), SKILLS)

            files = self.files()
            self.assertIn("already", self.setup(client.name))
            self.assertEqual(self.files(), files)
            self.assertRegex(self.setup("--list"), rf"(?m)^{client.name} +registered +{path}")
            self.setup(client.name, "--remove")
            self.assertEqual(path.read_text(), before)
            self.assertEqual(list(self.home.parent.rglob("SKILL.md")), [])

        self.each_client(check)

    def test_an_entry_of_the_python_tools_is_replaced_and_keeps_its_variables(self):
        for name, command in [
            ("silica-core", ["uvx", "--from", "silica-core[mcp,dense]", "silica-core", "mcp"]),
            ("silica", ["/opt/bin/silica", "mcp"]),
        ]:

            def check(client, name=name, command=command):
                variables = {"env": {"SILICA_HOME": "/data"}}
                path = self.given(client, client.text({name: client.entry(command) | variables, "other": OTHER}))
                self.assertIn("Python tool", self.setup("--list"))
                self.setup(client.name)
                servers = client.servers(path.read_text())
                self.assertEqual(servers.keys(), {"other", "silica-core"})
                self.assertEqual(servers["silica-core"], self.expected(client) | variables)

            self.each_client(check)

    def test_a_config_that_does_not_parse_is_left_alone(self):
        def check(client):
            path = self.given(client, client.text({"other": OTHER}) + "\n}{: [")
            files = self.files()
            self.assertRegex(self.run_program("setup", client.name, code=1).stderr, rf"{path}.*line \d+")
            self.assertEqual(self.files(), files)

        self.each_client(check)

    def test_choices_last_until_they_are_changed(self):
        client = BY_NAME["zed"]
        foreign = {"command": "silica", "args": ["serve"]}
        path = self.given(client, client.text({"silica": foreign}))
        self.setup("zed", "--retrieval", "lexical", "--vault", ".")
        self.setup("zed", cwd=self.home)
        pinned = client.entry([PROGRAM, "mcp", "--retrieval", "lexical", "--format", "text", "--vault", str(self.root)])
        self.assertEqual(client.servers(path.read_text()), {"silica": foreign, "silica-core": pinned})
        self.setup("zed", "--retrieval", "local-hybrid")
        self.assertEqual(client.servers(path.read_text())["silica-core"]["args"][2], "local-hybrid")
        self.assertEqual(len(list(path.parent.glob("*.bak.*"))), 2)

    def test_links_stay_and_a_read_only_file_is_refused(self):
        target = self.write("dotfiles/claude.json", "{}")
        (self.home / ".claude.json").symlink_to(os.path.relpath(target, self.home))
        self.setup("claude")
        self.assertTrue((self.home / ".claude.json").is_symlink())
        self.assertIn("silica-core", json.loads(target.read_text())["mcpServers"])
        if os.geteuid() != 0:
            target.chmod(0o444)
            self.run_program("setup", "claude", "--remove", code=1)

    def test_variables_move_the_config(self):
        for name, variable, below in [
            ("codex", "CODEX_HOME", "config.toml"),
            ("claude", "CLAUDE_CONFIG_DIR", ".claude.json"),
            ("zed", "XDG_CONFIG_HOME", "zed/settings.json"),
            ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
            ("cline", "CLINE_DIR", "data/settings/cline_mcp_settings.json"),
            ("goose", "GOOSE_PATH_ROOT", "config/config.yaml"),
            ("openclaw", "OPENCLAW_STATE_DIR", "openclaw.json"),
            ("vscode", "VSCODE_PORTABLE", "user-data/User/mcp.json"),
        ]:
            self.setup(name, **{variable: str(self.root / name)})
            self.assertIn("silica-core", BY_NAME[name].servers((self.root / name / below).read_text()))
            self.assertFalse(self.place(BY_NAME[name].path).exists())

    def test_a_dry_run_prints_a_diff_that_applies(self):
        client = BY_NAME["zed"]
        path = self.given(client, client.text({"silica": client.entry(["silica", "mcp"]), "other": OTHER}))
        files = self.files()
        diff = self.setup("zed", "--dry-run")
        self.assertEqual(self.files(), files)
        copy = self.write("copy", path.read_text())
        patch = diff.replace(f" {path}\n", " a/copy\n")
        subprocess.run(
            [shutil.which("git"), "apply", "--unidiff-zero"],
            input=patch.encode(),
            cwd=self.root,
            env=self.env,
            check=True,
        )
        self.setup("zed")
        self.assertEqual(copy.read_text(), path.read_text())

    def test_a_dry_run_and_a_refusal_show_no_key(self):
        for name, text, code in [
            ("codex", '[mcp_servers.a.env]\nANY = "sk-123"\n', 0),
            ("claude", '{\n  "primaryApiKey": "sk-123"\n}', 0),
            ("claude", '{"a": sk-123}', 1),
        ]:
            self.given(BY_NAME[name], text)
            done = self.run_program("setup", name, "--dry-run", code=code)
            self.assertNotIn("sk-123", done.stdout + done.stderr)

    def test_a_pinned_entry_says_that_it_serves_another_project(self):
        self.assertNotIn("keeps its root", self.run_program("setup", "cline").stdout)
        other = self.write(self.home / "other/a", "").parent
        self.assertIn(f"keeps its root, {self.root}.", self.run_program("setup", "cline", cwd=other).stdout)

    def test_a_root_and_values_that_an_old_entry_gives_stay(self):
        client = BY_NAME["claude-desktop"]
        variables = {"env": {"SILICA_VAULT": "/papers"}}
        path = self.given(client, client.text({"silica-core": client.entry(["uvx", "silica-core", "mcp"]) | variables}))
        self.assertIn("/papers", self.setup(client.name))
        self.assertEqual(client.servers(path.read_text())["silica-core"], client.entry(SERVER) | variables)

        client = BY_NAME["zed"]
        path = self.given(client, client.text({"silica-core": {"command": {"path": "old", "args": []} | variables}}))
        self.setup(client.name)
        self.assertEqual(client.servers(path.read_text())["silica-core"], client.entry(SERVER) | variables)

        old = (
            "mcp_servers:\n  silica:\n    command: silica\n    args: [mcp]\n    enabled: no\n    env:\n      V: 1.10\n"
        )
        path = self.given(BY_NAME["hermes"], old)
        self.setup("hermes")
        self.assertRegex(path.read_text(), r"(?s)silica-core:.*enabled: no\n.*V: 1.10\n")

    def test_no_skill_is_removed_through_a_link(self):
        self.setup("zed")
        for folder in [self.home / ".codex/skills", self.home / ".claude/skills"]:
            folder.mkdir(parents=True)
            (folder / "silica").symlink_to(self.home / SHARED / "silica")
        self.setup("codex")
        self.setup("claude", "--remove")
        self.assertTrue((self.home / SHARED / "silica/SKILL.md").exists())

    def test_claude_gets_one_block_of_guidance(self):
        mine = "# Mine\r\n\r\nAbout `<!-- SILICA_START -->`.\r\n"
        old = "\r\n<!-- SILICA_START -->\r\nold\r\n<!-- SILICA_END -->\r\n"
        path = self.write(self.home / ".claude/CLAUDE.md", mine + old + "More.\r\n")
        self.setup("claude")
        self.assertRegex(path.read_bytes().decode(), r"(?s)-->\r\n## silica-core\r\n.*silica_search.*END -->\r\nMore")
        self.assertNotIn("\nold", path.read_text())
        self.setup("claude", "--remove")
        self.assertEqual(path.read_bytes().decode(), mine + "More.\r\n")
        self.write(path, "<!-- SILICA_START -->\nmy own words\n")
        files = self.files()
        self.run_program("setup", "claude", code=1)
        self.assertEqual(self.files(), files)

    def test_only_managed_skills_are_replaced_and_shared_ones_go_with_the_last_client(self):
        managed = '---\nmetadata:\n  silica-core-managed: "true"\n---\nold'
        own = self.write(self.home / SHARED / "explain/SKILL.md", "mine")
        stale = self.write(self.home / SHARED / "compare/SKILL.md", managed)
        former = self.write(self.home / ".codex/skills/silica/SKILL.md", managed)
        self.assertIn("explain", self.setup("codex"))
        self.assertEqual(stale.read_text(), (CHECKOUT / "skills/compare/SKILL.md").read_text())
        self.assertFalse(former.exists())
        copies = Path(self.env["SILICA_HOME"], "replaced").iterdir()
        self.assertEqual([copy.read_text() for copy in copies], [managed, managed])
        self.setup("zed")
        self.setup("codex", "--remove")
        self.assertTrue(stale.exists())
        self.setup("zed", "--remove")
        self.assertEqual((os.listdir(self.home / SHARED), own.read_text()), (["explain"], "mine"))

    def test_the_list_marks_what_is_found(self):
        (self.home / ".cursor").mkdir()
        states = dict(line.split()[:2] for line in self.setup("--list").splitlines())
        self.assertEqual(states.keys(), BY_NAME.keys() | {"shell", "python", "generic"})
        self.assertEqual([name for name, state in states.items() if state == "found"], ["cursor"])

    def test_wrong_requests_say_why(self):
        self.assertIn("claude-desktop", self.run_program("setup", "nobody", code=1).stderr)
        self.assertIn("Python", self.run_program("setup", "zed", "--from", "silica-core", code=2).stderr)
        self.run_program("setup", code=2)
        self.run_program("setup", "zed", "--vault", "missing", code=1)
        self.run_program("setup", "zed", "--config", ".", code=1)
        self.assertEqual(self.files(), {})

    def test_the_recipes_work(self):
        folder = self.write("it's $HOME/build.md", "The project is built with a hammer.\n").parent
        self.run_program("init", cwd=folder)

        def run(command, stdin):
            return subprocess.run(command, input=stdin, env=self.env, capture_output=True, text=True, check=True).stdout

        self.assertIn("hammer", run(["/bin/sh"], self.setup("shell", "--vault", folder)))
        self.assertIn("hammer", run([sys.executable], self.setup("python", "--vault", folder)))
        generic = json.loads(self.setup("generic", "--vault", folder, "--retrieval", "lexical"))
        entry = generic["mcpServers"]["silica-core"]
        params = {"name": "silica_read", "arguments": {"path": "build.md"}}
        call = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
        self.assertIn("hammer", run([entry["command"], *entry["args"]], call + "\n"))
