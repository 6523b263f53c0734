// `connect`, against a stand-in for Obsidian's plugin.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import test from "node:test";
import WebSocket from "ws";
import { program, sanitizers } from "./program.js";

const timeout = 120_000;

// Runs `body` beside a bridge on a scratch vault.
async function withBridge(body, variables = {}, { config = ".obsidian", cwd = "", files = [] } = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "silica-test-")));
  const root = join(base, "bee notes");
  mkdirSync(root);
  for (const path of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), "{}");
  }
  const env = { HOME: base, SILICA_HOME: base, ...sanitizers };
  const start = (args, more) => spawn(program, args, { cwd: join(root, cwd), env: { ...env, ...more } });
  const child = start(["connect"], variables);
  try {
    await once(child.stdout, "data");
    const discoveryPath = join(root, config, "silica-bridge.json");
    const discovery = JSON.parse(readFileSync(discoveryPath, "utf8"));
    const run = async (...args) => {
      const other = start(args, { SILICA_HOME: join(base, "another home") });
      const [chunks] = await Promise.all([other.stdout.toArray(), once(other, "exit")]);
      return chunks.length > 0 ? JSON.parse(Buffer.concat(chunks)) : other.exitCode;
    };
    const dial = async (hello = {}, options = { origin: "app://obsidian.md" }) => {
      const socket = new WebSocket(`ws://127.0.0.1:${discovery.port}/any`, options);
      const frames = on(socket, "message");
      const plugin = {
        socket,
        closed: once(socket, "close").then(([code]) => code),
        send: (frame) => socket.send(JSON.stringify(frame)),
        next: async () => JSON.parse((await frames.next()).value[0]),
        apply: ({ params }) => {
          const path = join(root, dirname(config), params.path);
          mkdirSync(dirname(path), { recursive: true });
          writeFileSync(path, params.content);
        },
      };
      await once(socket, "open");
      plugin.send({ type: "hello", token: discovery.token, protocolVersion: 1, role: "plugin", ...hello });
      plugin.greeting = await plugin.next();
      return plugin;
    };
    await body({ root, child, discovery, discoveryPath, run, dial, read: (path) => readFileSync(join(root, path), "utf8") });
  } finally {
    child.kill("SIGKILL");
    if (child.exitCode === null && child.signalCode === null) await once(child, "exit");
    rmSync(base, { recursive: true, force: true });
  }
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  test(`the plugin is welcomed, and ${signal} removes the discovery file`, { timeout }, () =>
    withBridge(async ({ child, discovery, discoveryPath, run, dial }) => {
      assert.equal(statSync(discoveryPath).mode & 0o777, 0o600);
      assert.match(discovery.token, /^[0-9a-f]{32}$/);
      assert.equal(discovery.pid, child.pid);
      assert.equal(await run("connect"), 1);
      const plugin = await dial();
      assert.deepEqual(plugin.greeting, { type: "welcome", vault: "bee notes", obsidianVersion: "", protocolVersion: 1 });
      child.kill(signal);
      assert.deepEqual(await once(child, "exit"), [0, null]);
      assert.ok(!existsSync(discoveryPath));
    }),
  );
}

test("a wrong origin, token or version is refused, and gets no note", { timeout }, () =>
  withBridge(async ({ run, dial }) => {
    for (const [reason, hello, options] of [
      [/origin/, { token: "wrong" }, { origin: "https://example.org" }],
      [/token/, { token: "wrong", protocolVersion: 2 }],
      [/token/, { token: null }],
      [/version/, { protocolVersion: 2 }],
      [/hello/, { type: "chat" }],
    ]) {
      const plugin = await dial(hello, options);
      assert.equal(plugin.greeting.type, "bye");
      assert.match(plugin.greeting.reason, reason);
      assert.equal(await plugin.closed, 1000);
    }
    assert.equal((await run("write-note", "a", "--body", "x")).via, "disk");
    assert.equal((await dial({}, {})).greeting.type, "welcome");
  }),
);

test("a write from another process goes through the newest plugin, with the same guards", { timeout }, () =>
  withBridge(async ({ root, run, dial, read }) => {
    const older = await dial();
    const plugin = await dial();
    assert.equal(await older.closed, 1000);
    plugin.socket.send("not JSON");
    plugin.send({ type: "event", name: "resolved" });

    let reply = run("write-note", "ideas/a", "--body", "é [[gone]]", "--create-only");
    let call = await plugin.next();
    assert.deepEqual(call, { type: "rpc", id: 0, method: "create", params: { path: "ideas/a.md", content: "é [[gone]]" } });
    assert.ok(!existsSync(join(root, "ideas")));
    plugin.apply(call);
    plugin.send({ type: "rpc_result", id: 0, result: {} });
    const { via, created, version, lint } = await reply;
    assert.deepEqual([via, created, lint.length], ["obsidian", true, 1]);

    assert.equal((await run("write-note", "ideas/a", "--body", "x", "--create-only")).error.code, "bad_argument");
    assert.equal((await run("write-note", "ideas/a", "--body", "x", "--expect-version", "0")).error.code, "changed");
    reply = run("--vault", "ideas", "write-note", "a", "--body", "two", "--expect-version", version);
    call = await plugin.next();
    assert.deepEqual([call.id, call.method, call.params.path], [1, "overwrite", "ideas/a.md"]);
    plugin.send({ type: "rpc_error", id: 1, error: "the vault is locked" });
    assert.match((await reply).error.hint, /the vault is locked/);
    assert.equal(read("ideas/a.md"), "é [[gone]]");
  }),
);

for (const [what, applies, drop] of [
  ["the plugin drops after writing", true, ({ plugin }) => plugin.socket.terminate()],
  ["the plugin drops before writing", false, ({ plugin }) => plugin.socket.terminate()],
  ["the bridge is killed", false, ({ child }) => child.kill("SIGKILL")],
  ["the plugin dies halfway", false, ({ plugin, call }) => (plugin.apply({ params: { ...call.params, content: "te" } }), plugin.socket.terminate())],
]) {
  test(`the note is written once when ${what}`, { timeout }, () =>
    withBridge(async ({ root, child, run, dial, read }) => {
      const plugin = await dial();
      const reply = run("write-note", "a", "--body", "text", "--create-only");
      const call = await plugin.next();
      if (applies) plugin.apply(call);
      const inode = applies && statSync(join(root, "a.md")).ino;
      drop({ plugin, child, call });
      assert.equal((await reply).via, applies ? "obsidian" : "disk");
      assert.equal(read("a.md"), "text");
      if (applies) assert.equal(statSync(join(root, "a.md")).ino, inode);
      assert.equal((await run("write-note", "b", "--body", "x")).via, "disk");
    }),
  );
}

test("a write that the plugin applies late overtakes no later one", { timeout }, () =>
  withBridge(async ({ root, run, dial, read }) => {
    const plugin = await dial();
    const first = run("write-note", "new/a", "--body", "first", "--create-only");
    const call = await plugin.next();
    assert.match((await first).error.hint, /may yet change new\/a.md/);
    assert.ok(!existsSync(join(root, "new")));
    const second = run("write-note", "new/a", "--body", "second", "--create-only");
    await new Promise((resolve) => setTimeout(resolve, 500));
    plugin.apply(call);
    plugin.send({ type: "rpc_result", id: call.id, result: {} });
    assert.match((await second).error.hint, /exists already/);
    assert.equal(read("new/a.md"), "first");
  }),
);

test("chat is refused without a model", { timeout }, () =>
  withBridge(async ({ dial }) => {
    const plugin = await dial();
    plugin.send({ type: "chat", turnId: "t", text: "hello" });
    const { type, turnId, error } = await plugin.next();
    assert.deepEqual([type, turnId], ["chat_error", "t"]);
    assert.match(error, /SILICA_MODEL/);
  }),
);

test("a chat turn writes a note through the plugin, and another is cancelled", { timeout }, async () => {
  const write = { name: "silica_write_note", arguments: '{"path":"a","body":"saved"}' };
  const deltas = [{ tool_calls: [{ index: 0, id: "c1", function: write }] }, { content: "Done <b>" }];
  const model = createServer((request, response) => {
    const delta = deltas.shift();
    if (delta) response.end(`data: ${JSON.stringify({ choices: [{ delta }] })}\n\ndata: [DONE]\n\n`);
  }).listen(0, "127.0.0.1");
  await once(model, "listening");
  const variables = { SILICA_MODEL: "tiny", SILICA_PROVIDER_BASE_URL: `http://127.0.0.1:${model.address().port}` };
  await withBridge(async ({ dial }) => {
    const plugin = await dial();
    plugin.send({ type: "chat", turnId: "t", text: "save it" });
    assert.deepEqual((await plugin.next()).event, { type: "tool_start", name: write.name, id: "c1" });
    const call = await plugin.next();
    assert.equal(call.params.content, "saved");
    plugin.apply(call);
    plugin.send({ type: "rpc_result", id: call.id, result: {} });
    assert.equal((await plugin.next()).event.type, "tool_done");
    assert.deepEqual((await plugin.next()).event, { type: "delta", kind: "text", text: "Done <b>" });
    assert.deepEqual(await plugin.next(), { type: "chat_done", turnId: "t", answer: "Done <b>", html: "<p>Done &lt;b&gt;</p>" });

    plugin.send({ type: "chat", turnId: "u", text: "again" });
    await once(model, "request");
    plugin.send({ type: "chat_cancel", turnId: "u" });
    assert.deepEqual(await plugin.next(), { type: "chat_error", turnId: "u", error: "cancelled" });
  }, variables).finally(() => model.close());
});

for (const cwd of ["", "docs", "docs/people"]) {
  const config = "docs/.desktop";
  const files = ["vault.yaml", `${config}/plugins/silica-bridge/manifest.json`, "docs/people/ada.md"];
  test(`from '${cwd}', edits reach a vault inside the root whose config folder is renamed`, { timeout }, () =>
    withBridge(
      async ({ root, run, dial, read }) => {
        const plugin = await dial();
        assert.equal(plugin.greeting.vault, "docs");
        assert.ok(!existsSync(join(root, ".obsidian")));
        const appended = run("write-note", "docs/people/ada", "--append", "--body", "more");
        const call = await plugin.next();
        assert.deepEqual([call.method, call.params], ["overwrite", { path: "people/ada.md", content: "{}\nmore" }]);
        plugin.apply(call);
        plugin.send({ type: "rpc_result", id: call.id, result: { ok: true } });
        assert.equal((await appended).via, "obsidian");
        assert.equal(read("docs/people/ada.md"), "{}\nmore");
        assert.equal((await run("write-note", "outside", "--body", "x")).via, "disk");
        assert.equal((await run("write-note", "docs/cafe\u0301", "--body", "x")).via, "disk");
      },
      {},
      { config, cwd, files },
    ),
  );
}
