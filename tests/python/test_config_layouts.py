"""Configuration files as people really write them: each is edited in place, or refused whole."""

from clients import BY_NAME
from sandbox import PROGRAM, SandboxTest
from test_setup import SERVER, is_subsequence

NAME = {"name": "silica-core"}
LAYOUTS = {
    "openclaw": [
        "{}",
        "// only a comment",
        '{"mcp": null}',
        '{"mcp":{"servers":{"a":{"command":"x"}}}}',
        "{ /* nothing yet */ }\n",
        "{\n  mcp: {\n    servers: {\n      // none\n    },\n  },\n}\n",
        "{\n  a: 'it\\'s \\u00e9 \\ud83d\\udc1d // }', b: 0x1F, c: .5, $include: './x.json5', // why\n}",
        "{\n    mcp: {servers: {\n        a: {command: 'x'} // last\n    }}\n}\n",
        '{"mcp": {"servers": {"a": {}}}, "mcp": {"servers": {"b": {},}}}',
    ],
    "codex": [
        'model = "x"',
        "[mcp_servers]\n",
        "mcp_servers = {}\n",
        '"é" = "🐝"\nmcp_servers = { "é" = { command = "é" } } # inline\n',
        'mcp_servers.a.command = "x"\n[other]\n',
        'note = """\n[mcp_servers.silica-core]\n"""\n[[list]]\na = 1\n[[list]]\n',
    ],
    "hermes": [
        "# only a comment",
        "---\n",
        "{}\n",
        "---\na: 1\n...\n",
        "mcp_servers:\nb: 1\n",
        "mcp_servers:  # none\n  # a:\n  #   command: x\nb: 1",
        "mcp_servers: {}  # none\n",
        "mcp_servers: ~\n",
        "é: 🐝\n'mcp_servers':\n    a:\n        args:\n        - x\n        # - y\n\n# next\nb: 1\n",
        "mcp_servers: {a: {command: 'x, }'}, b: [1]}\n",
        '{\n  "mcp_servers": {\n    "a": {"command": "x"}\n  }\n}\n',
        "x: &x\n  timeout: 3\nmcp_servers:\n  a:\n    <<: *x\n    note: |\n      text\n      # more\nb: *x\n",
        "mcp_servers:\n  a:\n    args: [\n      x,\n    ]",
    ],
    "dsh": [
        "[]",
        "# patches\n[]\n",
        "- id: a\n  config:\n    port: !!js 1 + 1\n",
        "  -\n    id: a\n  - # why\n    id: b\n",
    ],
    "continue": ["name: a\nversion: '1'\nmcpServers: []\n", "mcpServers:\n- name: a\n  command: x\nmodels: []\n"],
    "opencode": ['{"mcp": {"servers": {"type": "local", "command": ["x"]}}}'],
    "agent-zero": ['{"mcp_servers": ""}', '{"mcp_servers": "{\\"mcpServers\\": [{\\"name\\": \\"a\\"}]}"}'],
}
ENTRIES = {
    "codex": [
        '[mcp_servers]\nsilica-core = { command = "old", env = { A = "1" } } # keep\n',
        '[mcp_servers]\n# keep\nsilica-core.command = "old"\nsilica-core.env.A = "1"\n',
        '[mcp_servers."silica-core"]\ncommand = \'old\' # keep\nargs = [\n  "a",\n]\n'
        '[x]\n[mcp_servers.silica-core.env]\nA = "1"',
    ],
    "hermes": [
        "mcp_servers:\n  silica-core:\n    command: old # keep\n    args:\n    - a\n    - b\n    env: {A: '1'}\n",
        "mcp_servers:\n  silica-core: {command: old, args: [a], env: {A: '1'}} # keep\n",
        "mcp_servers:\n  silica-core:\n    command: >-\n      old\n    # keep\n    env:\n      A: '1'\n",
    ],
    "zed": ['{"context_servers": {"silica-core": {"command": "old", /* keep */ "env": {"A": "1"}}, "b": {}}}'],
}
REFUSED = {
    "zed": ["[]", '{"context_servers": []}', '{"a": 1} x', '{"a": "b}', "{/* open", "[" * 100_000, '{"a": nope}'],
    "codex": ["mcp_servers = 1", "a = 1\na = 2", "a" + ".a" * 100_000 + " = 1"],
    "hermes": ["a: 1\n---\nb: 2\n", "x: &x {}\nmcp_servers: *x\n", "a: 1\n\tb: [", ",", "text", "[" * 100_000, 'a: "b'],
}


class LayoutTest(SandboxTest):
    def each(self, table, check):
        for name, texts in table.items():
            for text in texts:
                for saved in [text, "\ufeff" + text.replace("\n", "\r\n")]:
                    with self.subTest(name, text=saved[:200]):
                        check(BY_NAME[name], self.write("config", saved), saved)

    def setup(self, client, path, *more, code=0):
        self.run_program("setup", client.name, "--config", path, *more, code=code, cwd=self.home)
        return path.read_bytes().decode()

    def test_an_entry_is_added_and_removed(self):
        def check(client, path, before):
            after = self.setup(client, path)
            self.assertEqual(client.servers(after)["silica-core"] | NAME, client.entry(SERVER) | NAME)
            for placeholder in ["null", "~", " {}", "{}", "[]"]:
                before = before.replace(placeholder, "")
            self.assertTrue(is_subsequence(before, after), after)
            if "\r\n" in before:
                self.assertEqual(after.count("\n"), after.count("\r\n"))
            self.assertEqual(self.setup(client, path), after)
            removed = self.setup(client, path, "--remove")
            self.assertNotIn("silica-core", client.servers(removed))
            self.assertTrue(is_subsequence("".join(before.split()), removed), removed)

        self.each(LAYOUTS, check)

    def test_an_entry_is_updated_in_place(self):
        def check(client, path, _):
            after = self.setup(client, path)
            self.assertEqual(client.servers(after)["silica-core"], client.entry(SERVER) | {"env": {"A": "1"}})
            self.assertIn(" keep", after)
            self.assertNotIn("silica-core", client.servers(self.setup(client, path, "--remove")))

        self.each(ENTRIES, check)

    def test_what_cannot_be_edited_safely_is_refused(self):
        self.each(REFUSED, lambda client, path, before: self.assertEqual(self.setup(client, path, code=1), before))
        (self.root / "config").write_bytes("{}".encode("utf-16"))
        self.assertIn("UTF-8", self.run_program("setup", "zed", "--config", "config", code=1).stderr)

    def test_the_second_opencode_nests_its_servers(self):
        client = BY_NAME["opencode"]
        after = self.setup(client, self.write("config", '{"mcp": {"servers": {}}}'))
        self.assertEqual(client.servers(after), {"servers": {"silica-core": {"type": "local", "command": SERVER}}})

    def test_odd_characters_in_a_root_read_back(self):
        folder = self.write("a \"b\" \\ # é: 'c'\n/x", "").parent
        for name in ["zed", "codex", "hermes", "agent-zero"]:
            after = self.setup(BY_NAME[name], self.write("config", ""), "--vault", folder)
            entry = BY_NAME[name].servers(after)["silica-core"]
            self.assertEqual((entry["command"], entry["args"][-1]), (PROGRAM, str(folder)))
