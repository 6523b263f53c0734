"""The Claude Code plugin's hooks, run as its files name them."""

import json

import yaml
from sandbox import CHECKOUT, SandboxTest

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
        self.run_program("setup", "claude")
        self.assertIn(guidance, (self.home / ".claude/CLAUDE.md").read_text())
        self.assertEqual(self.fire("SessionStart"), "")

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
