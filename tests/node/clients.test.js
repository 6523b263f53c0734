// The server as the official TypeScript clients see it.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { program, sanitizers } from "./program.js";

const identity = { name: "silica-core-tests", version: "1" };
const timeout = 120_000;
const tooOld = Number.parseInt(process.versions.node, 10) < 20 && "the 2.x client needs Node 20 or newer";
const guide = "# Bees\n\nA guide.\n\n## Swarming\n\nThe old queen leaves in spring.\n\n## Honey\n\nHarvest in August.\n";

async function firstGeneration(capabilities) {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { StdioClientTransport } = await import("@modelcontextprotocol/sdk/client/stdio.js");
  const { ListRootsRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  const client = new Client(identity, { capabilities });
  return { client, StdioClientTransport, rootsRequest: ListRootsRequestSchema };
}

async function secondGeneration(capabilities, mode) {
  const { Client } = await import("@modelcontextprotocol/client");
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  const client = new Client(identity, { capabilities, versionNegotiation: { mode } });
  return { client, StdioClientTransport, rootsRequest: "roots/list" };
}

// Runs `body` with a client connected to a server on a scratch folder. With `byRoots` the server starts elsewhere and
// has to ask the client for that folder.
async function withServer(makeClient, byRoots, body) {
  const { client, StdioClientTransport, rootsRequest } = await makeClient(byRoots ? { roots: {} } : {});
  const base = realpathSync(mkdtempSync(join(tmpdir(), "silica-test-")));
  try {
    const root = join(base, "bee notes");
    const home = join(base, "home");
    mkdirSync(root);
    mkdirSync(home);
    writeFileSync(join(root, "vault.yaml"), "# adopted\n");
    writeFileSync(join(root, "guide.md"), guide);
    if (byRoots) client.setRequestHandler(rootsRequest, () => ({ roots: [{ uri: pathToFileURL(root).href }] }));
    const env = { HOME: home, SILICA_HOME: join(base, "state"), ...sanitizers };
    await client.connect(new StdioClientTransport({ command: program, args: ["mcp"], cwd: byRoots ? home : root, env }));
    await body(client, root);
  } finally {
    await client.close();
    rmSync(base, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function call(client, name, args) {
  const result = await client.callTool({ name, arguments: args });
  assert.equal(result.content.length, 1);
  const reply = JSON.parse(result.content[0].text);
  assert.equal(result.isError, "error" in reply);
  return reply;
}

async function searchWhenReady(client, query) {
  for (;;) {
    const reply = await call(client, "silica_search", { query });
    assert.equal(reply.error, undefined);
    if (reply.index.state === "ready") return reply;
    await pause(10);
  }
}

async function listSearchAndRead(client, root) {
  const names = (await client.listTools()).tools.map((tool) => tool.name);
  for (const name of ["silica_files", "silica_search", "silica_read"]) assert.ok(names.includes(name), name);

  const found = await searchWhenReady(client, "queen");
  assert.equal(found.root, root);
  const [hit] = found.hits;
  assert.deepEqual([hit.path, hit.section], ["guide.md", "Swarming"]);

  const citation = { path: hit.path, section: hit.section, expect_version: hit.version };
  const read = await call(client, "silica_read", citation);
  assert.equal(read.text.trimEnd(), "## Swarming\n\nThe old queen leaves in spring.");

  writeFileSync(join(root, "guide.md"), guide.replace("spring", "early summer"));
  assert.equal((await call(client, "silica_read", citation)).error.code, "changed");
}

const clients = [
  { name: "sdk 1.x", make: firstGeneration },
  { name: "client 2.x, legacy", make: (offer) => secondGeneration(offer, "legacy"), era: "legacy", skip: tooOld },
  { name: "client 2.x, modern", make: (offer) => secondGeneration(offer, "auto"), era: "modern", skip: tooOld },
];

for (const { name, make, era, skip } of clients) {
  for (const byRoots of [false, true]) {
    test(`${name}: lists, searches and reads back${byRoots ? " in the folder it offers" : ""}`, { skip, timeout }, () =>
      withServer(make, byRoots, async (client, root) => {
        // A client that falls back to the handshake would hide a broken modern server.
        assert.equal(client.getProtocolEra?.(), era);
        await listSearchAndRead(client, root);
      }),
    );
  }
}
