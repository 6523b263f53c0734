"""What each client's documentation says of its file, written down apart from the program's own table."""

import json
import tomllib
from dataclasses import dataclass, field

import json5
import yaml

READERS = ["silica_files", "silica_search", "silica_find", "silica_read", "silica_code_pack"]
STDIO = {"type": "stdio"}
CODE = ".config/Code/User/"
SHARED = ".agents/skills"


class TaggedLoader(yaml.SafeLoader):
    pass


TaggedLoader.add_constructor("tag:yaml.org,2002:js", lambda _, node: ("js", node.value))
PARSERS = {
    "json": json.loads,
    "jsonc": json5.loads,
    "toml": tomllib.loads,
    "yaml": lambda text: yaml.load(text, TaggedLoader),
}


@dataclass
class Client:
    name: str
    path: str  # from the home folder or, with `./`, the working one
    syntax: str = "json"
    key: str = "mcpServers"
    extra: dict = field(default_factory=dict)
    root: str = ""
    skills: str = SHARED

    def parse(self, text):
        return PARSERS[self.syntax](text.removeprefix("\ufeff"))

    def servers(self, text):
        """By name."""
        value = self.parse(text)
        if self.name == "dsh":
            configs = [plugin["config"] for patch in value for plugin in patch.get("insert", [])]
            return {config["serverName"]: config for config in configs}
        for key in self.key.split():
            value = value.get(key, {})
        if self.name == "agent-zero":
            value = json.loads(value)["mcpServers"]
        return {entry["name"]: entry for entry in value} if isinstance(value, list) else value

    def entry(self, command):
        if self.name == "opencode":
            return self.extra | {"command": command}
        return self.extra | {"cmd" if self.name == "goose" else "command": command[0], "args": command[1:]}

    def document(self, servers):
        """A file's value with these servers, among other settings."""
        if self.name == "dsh":
            plugins = [{"id": name, "config": entry | {"serverName": name}} for name, entry in servers.items()]
            return [{"insert": [plugin]} for plugin in plugins]
        if self.name == "continue" and self.syntax == "yaml":
            servers = [entry | {"name": name} for name, entry in servers.items()]
        if self.name == "agent-zero":
            servers = json.dumps({"mcpServers": servers}, indent=4)
        for key in reversed(self.key.split()):
            servers = {key: servers}
        return {"name": "mine é", "version": "1.2.0"} | servers | {"theme": {"size": 1.5, "fonts": ["a", "b"]}}

    def text(self, servers):
        """The same, as a person might have left it."""
        value = self.document(servers)
        if self.syntax == "yaml":
            lines = yaml.safe_dump(value, sort_keys=False, allow_unicode=True)
            tagged = "- {id: x, port: !!js process.env.PORT}" if self.name == "dsh" else "when: !!js Date.now()"
            return f"# top\n{lines}\n# below\n{tagged}  # beside\n"
        if self.syntax == "toml":
            text = '# top\nname = "mine é"  # beside\n'
            for name, entry in servers.items():
                text += f"\n[mcp_servers.{name}]\n"
                text += "".join(f"{key} = {json.dumps(item)}\n" for key, item in entry.items() if key != "env")
                text += f"\n[mcp_servers.{name}.env]\n" + "".join(f'{k} = "{v}"\n' for k, v in entry["env"].items())
            return text + '\n# below\n[projects."/a/b"]\nsince = 2026-01-01\n'
        text = json.dumps(value, indent="\t", ensure_ascii=False)
        return text if self.syntax == "json" else "// top\n" + text.replace(",\n", ", /* beside */\n", 1) + "\n// below"


CLIENTS = [
    Client("claude", ".claude.json", extra=STDIO, skills=".claude/skills"),
    Client("codex", ".codex/config.toml", "toml", "mcp_servers"),
    Client("cursor", ".cursor/mcp.json", extra=STDIO, root="${workspaceFolder}"),
    Client("windsurf", ".codeium/windsurf/mcp_config.json", skills=".codeium/windsurf/skills"),
    Client("zed", ".config/zed/settings.json", "jsonc", "context_servers"),
    Client(
        "cline",
        ".cline/data/settings/cline_mcp_settings.json",
        extra={"disabled": False, "autoApprove": READERS},
        root=".",
    ),
    Client(
        "roo",
        CODE + "globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json",
        extra={"disabled": False, "alwaysAllow": READERS},
    ),
    Client("continue", ".continue/mcpServers/silica-core.json", skills=".continue/skills"),
    Client("continue", ".continue/config.yaml", "yaml", extra={"name": "silica-core"}, skills=".continue/skills"),
    Client(
        "goose",
        ".config/goose/config.yaml",
        "yaml",
        "extensions",
        STDIO | {"name": "silica-core", "enabled": True, "timeout": 300},
    ),
    Client("opencode", ".config/opencode/opencode.json", "jsonc", "mcp", {"type": "local", "enabled": True}),
    Client("openhands", ".openhands/mcp.json"),
    Client("gemini", ".gemini/settings.json", "jsonc"),
    Client("antigravity", ".gemini/config/mcp_config.json", skills=".gemini/config/skills"),
    Client("dsh", ".dsh/cordis.patch.yml", "yaml", extra={"serverName": "silica-core", "transport": "stdio"}),
    Client("hermes", ".hermes/config.yaml", "yaml", "mcp_servers", skills=".hermes/skills"),
    Client("openclaw", ".openclaw/openclaw.json", "jsonc", "mcp servers", root=".", skills=".openclaw/skills"),
    Client("agent-zero", "./usr/settings.json", key="mcp_servers", root=".", skills="./usr/skills"),
    Client("claude-desktop", ".config/Claude/claude_desktop_config.json", root=".", skills=""),
    Client("lmstudio", ".lmstudio/mcp.json", root=".", skills=""),
    Client(
        "anythingllm", ".config/anythingllm-desktop/storage/plugins/anythingllm_mcp_servers.json", root=".", skills=""
    ),
    Client("librechat", "./librechat.yaml", "yaml", extra=STDIO | {"serverInstructions": True}, root=".", skills=""),
    Client("vscode", CODE + "mcp.json", "jsonc", "servers", STDIO),
]
BY_NAME = {client.name: client for client in CLIENTS}
