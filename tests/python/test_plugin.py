"""The Claude Code plugin: its hooks, run as its files name them, and the real client's offline commands."""

import json
import platform
import subprocess
from pathlib import Path

import yaml
from sandbox import CHECKOUT, HANG_GUARD, PROGRAM, SandboxTest

HOOKS = json.loads((CHECKOUT / "plugin/hooks/hooks.json").read_text())["hooks"]


class PluginTest(SandboxTest):
    def fire(self, name, cwd=None, **fields):
        event = json.dumps({"hook_event_name": name, "cwd": str(cwd or self.root), "session_id": "s"} | fields)
        printed = self.run_program(*HOOKS[name][0]["hooks"][0]["command"].split()[1:], stdin=event, cwd="/").stdout
        if not printed:
            return ""
        output = json.loads(printed)["hookSpecificOutput"]
        self.assertEqual(output["hookEventName"], name)
        return output["additionalContext"]

    def test_an_unadopted_project_is_offered_until_that_is_dismissed(self):
        self.assertIn(f"silica-core init --vault {self.root}", self.fire("SessionStart", source="startup"))
        self.assertEqual(self.fire("SessionStart", source="compact"), "")
        self.assertEqual(self.fire("SessionStart", self.home) + self.fire("SessionStart", "/"), "")
        self.run_program("hook", "dismiss")
        self.assertEqual(self.fire("SessionStart"), "")
        other = self.write(self.home / "other/a", "").parent
        self.assertIn("init", self.fire("SessionStart", other))
        self.run_program("hook", "dismiss", "--everywhere")
        self.assertEqual(self.fire("SessionStart", other), "")
        self.assertEqual(list(self.root.iterdir()), [])

    def test_guidance_is_supplied_unless_claude_md_has_the_same(self):
        self.write("vault.yaml", "")
        guidance = self.fire("SessionStart", self.write("src/a.py", "").parent)
        self.assertIn("silica_search", guidance)
        self.assertEqual(self.fire("SessionStart", source="resume"), "")
        self.assertEqual(self.fire("SessionStart", source="compact"), guidance)
        self.run_program("setup", "claude")
        self.assertIn(guidance, (self.home / ".claude/CLAUDE.md").read_text())
        self.assertEqual(self.fire("SessionStart"), "")

    def test_nothing_steers_to_a_server_that_is_turned_off(self):
        self.write("vault.yaml", "")
        project = {"disabledMcpServers": ["plugin:silica-core:silica-core"]}
        self.write(self.home / ".claude.json", json.dumps({"projects": {str(self.root): project}}))
        self.assertEqual(self.fire("SessionStart") + self.fire("UserPromptSubmit", prompt="Where are retries?"), "")

    def test_the_module_is_told_what_the_start_hook_would_do(self):
        def status():
            return json.loads(self.run_program("hook", "status", stdin=json.dumps({"cwd": str(self.root)})).stdout)

        self.assertEqual(status(), {"root": str(self.root), "offer": True, "guidance": ""})
        self.run_program("hook", "dismiss", "--vault", str(self.root))
        self.assertFalse(status()["offer"])
        self.write("vault.yaml", "")
        self.assertEqual(status()["guidance"], self.fire("SessionStart"))

    def test_the_plugins_server_does_not_repeat_the_guidance(self):
        entry = json.loads((CHECKOUT / "plugin/.mcp.json").read_text())["mcpServers"]["silica-core"]
        hello = '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}\n'
        self.assertIn("silica_search", self.run_program(*entry["args"], stdin=hello).stdout)
        self.assertNotIn("silica_search", self.run_program(*entry["args"], stdin=hello, **entry["env"]).stdout)

    def test_only_questions_without_identifiers_are_steered(self):
        self.assertEqual(self.fire("UserPromptSubmit", prompt="Where are retries handled?"), "")
        self.write("vault.yaml", "")
        for prompt in ["Where are retries handled?", "how is it cached, e.g. in 2.5 s... or not", "重试在哪里？"]:
            self.assertIn("silica_search", self.fire("UserPromptSubmit", prompt=prompt), prompt)
        names = ["`send`", "send_all", "sendAll", "HttpClient", "src/net", "src/", "main.py", ".env", "a::b", "#L12"]
        names += ["Send()", "@Makefile"]
        for prompt in [f"Where is {name}?" for name in names] + ["commit that", "ok?", "Can you commit this?", ""]:
            self.assertEqual(self.fire("UserPromptSubmit", prompt=prompt), "", prompt)

    def test_a_hook_exits_with_0_whatever_happens(self):
        for arguments in [[], ["nothing"], ["prompt", "--bad"], ["start"], ["prompt"], ["dismiss"]]:
            for stdin in ["", "{", '{"prompt": 3, "cwd": []}']:
                done = self.run_program("hook", *arguments, stdin=stdin, SILICA_VAULT="/no/such/folder")
                self.assertEqual(done.stdout, "")

    def test_the_manifests_and_skills_agree_with_the_program(self):
        manifest = json.loads((CHECKOUT / "plugin/.claude-plugin/plugin.json").read_text())
        self.assertEqual(self.run_program("--version").stdout.split(), [manifest["name"], manifest["version"]])
        for path in CHECKOUT.glob("skills/*/SKILL.md"):
            fields = yaml.safe_load(path.read_text().split("---\n")[1])
            self.assertEqual((fields["name"], fields["metadata"]), (path.parent.name, {"silica-core-managed": "true"}))
            self.assertLessEqual(len(fields["description"]), 1024)


class RealClientTest(SandboxTest):
    def claude(self, *arguments, has_program=True):
        processor = {"x86_64": "x64", "aarch64": "arm64"}[platform.machine()]
        client = CHECKOUT / f"tests/node/node_modules/@anthropic-ai/claude-code-linux-{processor}/claude"
        path = f"{Path(PROGRAM).parent}:/usr/bin:/bin" if has_program else "/usr/bin:/bin"
        env = self.env | {"PATH": path, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "HF_HUB_OFFLINE": "1"}
        done = subprocess.run(
            [client, *arguments],
            cwd=self.root,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=HANG_GUARD,
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def start_log(self, **options):
        log = self.home / "start.log"
        self.claude("--plugin-dir", CHECKOUT / "plugin", "--init-only", "--debug-file", log, **options)
        return log.read_text()

    def test_the_plugin_is_valid_and_typed_and_its_module_passes_its_tests(self):
        self.claude("plugin", "validate", "--strict", CHECKOUT / "plugin")
        self.claude("plugin", "validate", "--strict", CHECKOUT)
        self.assertRegex(self.claude("plugin", "test", CHECKOUT / "plugin"), r"[1-9]\d* pass")

    def test_an_install_has_the_skills_and_a_second_server_is_pointed_out(self):
        self.claude("plugin", "marketplace", "add", CHECKOUT)
        self.claude("plugin", "install", "silica-core@silica-core")
        details = self.claude("plugin", "details", "silica-core")
        for skill in ["compare", "diagram", "explain", "schematize", "silica", "summarize"]:
            self.assertRegex(details, rf"\b{skill}[,\s]")
        self.assertIn("not on PATH", self.run_program("doctor", "-t", PATH="").stdout)
        advice = "claude plugin uninstall silica-core@silica-core"
        self.assertIn(advice, self.run_program("setup", "claude").stdout)
        self.assertIn(advice, self.run_program("doctor").stdout)
        self.claude("plugin", "disable", "silica-core@silica-core")
        self.assertNotIn(advice, self.run_program("doctor").stdout)

    def test_where_the_module_runs_the_start_hook_is_silent(self):
        self.write("vault.yaml", "")
        log = self.start_log()
        self.assertRegex(log, "hooks module silica-core@inline loaded")
        self.assertNotIn("silica_search", log)
        self.assertNotIn("needs the silica-core program", log)

    def test_a_missing_program_is_explained(self):
        self.assertIn("uv tool install", self.start_log(has_program=False))
