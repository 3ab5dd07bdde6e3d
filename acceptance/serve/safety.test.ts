import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { charade, charadeJson, ENV, MAIN, scratchFolder } from "../support/charade.ts";
import { harFile, jsonEntry, manyRoutes } from "../support/har-file.ts";
import { served } from "./served.ts";
import { shopHar } from "./shop.ts";

const har = shopHar();
const { url, send } = await served([har]);
const RESET = { jsonrpc: "2.0", id: 1, method: "data/reset" };
const LIST = { jsonrpc: "2.0", id: 1, method: "tools/list" };
const MCP_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

test.each(["GET /items", "POST /mcp", "POST /agentenv"])("%s refuses a foreign Host or Origin", async (line) => {
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await send(line, undefined, { host: "other.example" })).status).toBe(403);
  expect((await send(line, undefined, { origin: "https://other.example" })).status).toBe(403);
});

test("another bind needs --allow-host, and then a token guards the control paths", async () => {
  expect(charadeJson(["serve", har, "--host", "0.0.0.0"]).error.message).toMatch(/--allow-host/);
  const { send, token } = await served([har, "--host", "0.0.0.0", "--allow-host", "env.internal"]);
  const statuses = async (headers) => [
    (await send("GET /items", undefined, { host: "env.internal:80", ...headers })).status,
    (await send("POST /_charade/episodes/a/agentenv", RESET, headers)).status,
    (await send("DELETE /_charade/episodes/a", undefined, headers)).status,
  ];
  expect(await statuses({ authorization: "Bearer wrong" })).toEqual([200, 401, 401]);
  expect(await statuses({ authorization: `Bearer ${token}` })).toEqual([200, 200, 204]);
});

test("agentenv's token guards everything but MCP and the card", async () => {
  const { send } = await served([har], { env: { AGENTENV_CONTROL_TOKEN: "secret", ENVIRONMENT_NAME: "shop" } });
  expect((await send("GET /.well-known/agent-env.json")).json.name).toBe("shop");
  expect((await send("POST /mcp", LIST, MCP_HEADERS)).status).toBe(200);
  expect((await send("GET /items")).status).toBe(401);
  expect((await send("GET /items", undefined, { authorization: "Bearer secret" })).status).toBe(200);
});

test.each(["/items", "/agentenv", "/mcp"])("%s refuses a body over the limit", async (path) => {
  expect(
    (await send(`POST ${path}`, "", { ...MCP_HEADERS, "content-length": 2 ** 25, connection: "close" })).status,
  ).toBe(413);
});

test("odd requests get an error, and the server goes on", async () => {
  expect((await send("GET /_charade/episodes/../items")).status).toBe(404);
  expect((await send(`GET ${url}/items`)).status).toBe(400);
  expect((await send("GET /agentenv")).status).toBe(405);
  expect((await send("POST /items", `${'{"a":'.repeat(50_000)}1${"}".repeat(50_000)}`)).status).toBeGreaterThanOrEqual(
    400,
  );
  expect((await send("GET /items/%zz?%=%")).status).toBeGreaterThanOrEqual(400);
  expect((await send("GET /items")).status).toBe(200);
});

test("a port in use is a typed error", () => {
  expect(charadeJson(["serve", har, "--port", new URL(url).port]).error).toMatchObject({ reason: "cannot_listen" });
});

test("past 128 tools, start-up says how to narrow them", () => {
  const { status, stderr } = charade(["serve", harFile(manyRoutes(129)), "--stdio"]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/129 tools are more than.*--include/)]);
});

test("it opens no connection, even to an origin that is up, and SIGTERM stops it cleanly", async () => {
  const origin = createServer((_request, response) => response.end("{}")).listen(0, "127.0.0.1");
  await once(origin, "listening");
  let connections = 0;
  origin.on("connection", () => connections++);
  const entry = jsonEntry("GET", "/items/1", { id: 1 });
  entry.request.url = `http://127.0.0.1:${origin.address().port}/items/1`;

  // Notes each socket, look-up and child process that the server starts, whichever library asks for it.
  const [watcher, seen] = ["watcher.cjs", "seen.json"].map((name) => join(scratchFolder(), name));
  writeFileSync(
    watcher,
    `const types = new Set();
     require("node:async_hooks").createHook({ init: (_id, type) => void types.add(type) }).enable();
     process.on("exit", () => require("node:fs").writeFileSync(${JSON.stringify(seen)}, JSON.stringify([...types])));`,
  );
  const { send, child } = await served([harFile([entry])], { nodeFlags: ["--require", watcher] });
  for (const line of ["GET /items/1", "GET /items/2", "POST /other"]) await send(line);
  await send(
    "POST /mcp",
    { ...LIST, method: "tools/call", params: { name: "get_items_by_id", arguments: { id: 2 } } },
    MCP_HEADERS,
  );
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
  origin.close();

  const types = JSON.parse(readFileSync(seen, "utf8"));
  expect(types).toContain("TCPSERVERWRAP");
  expect(types.filter((type: string) => /CONNECT|GETADDR|GETNAME|QUERY|UDP|PROCESS/.test(type))).toEqual([]);
  expect(connections).toBe(0);
});

test.each([[[]], [["--port", "0"]]])("over stdio with %j, closing stdin or SIGTERM stops it cleanly", async (flags) => {
  for (const stop of [(child) => child.stdin.end(), (child) => child.kill("SIGTERM")]) {
    const child = spawn(process.execPath, [MAIN, "serve", har, "--stdio", ...flags], { env: ENV });
    child.stdin.write(`${JSON.stringify(LIST)}\n`);
    expect(String(await once(child.stdout, "data"))).toMatch(/^\{.*"tools"/);
    stop(child);
    expect(await once(child, "exit")).toEqual([0, null]);
  }
});
