import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import Ajv from "ajv/dist/2020.js";
import { charadeJson, ENV, FIXTURE, MAIN } from "../support/charade.ts";
import { served } from "./served.ts";
import { DESK, LAMP, LONG_REPORT, SHELF, shopHar } from "./shop.ts";

const har = shopHar();
const { url, send } = await served([har]);
const clientFor = (mode: string) => new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
const transports = {
  stdio: () =>
    new StdioClientTransport({
      command: process.execPath,
      args: [MAIN, "serve", har, "--stdio"],
      env: ENV,
      stderr: "ignore",
    }),
  http: (episode: string) => new StreamableHTTPClientTransport(new URL(`${url}/_charade/episodes/${episode}/mcp`)),
};

describe.each([
  ["stdio", "legacy", "2025-11-25"],
  ["stdio", "auto", "2026-07-28"],
  ["http", "legacy", "2025-11-25"],
  ["http", "auto", "2026-07-28"],
])("over %s, %s", (transport, mode, revision) => {
  const client = clientFor(mode);
  beforeAll(() => client.connect(transports[transport](mode)));
  afterAll(() => client.close());
  const call = (name: string, given = {}) => client.callTool({ name, arguments: given });
  const answer = async (name: string, given = {}) => (await call(name, given)).structuredContent;

  test(`it speaks ${revision}, and a read follows a write`, async () => {
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);
    expect(await answer("get_items")).toEqual({ basis: "recorded", status: 200, body: [LAMP, DESK] });
    expect(await answer("post_items", { body: { name: "shelf" } })).toMatchObject({ status: 201, body: SHELF });
    expect((await answer("get_items")).body).toEqual([LAMP, DESK, SHELF]);
    expect((await send("GET /items")).json).toEqual([LAMP, DESK]);
  });

  test("a missing item and a wrong argument are tool errors; an unknown tool is a protocol error", async () => {
    expect((await call("get_items_by_id", { id: 7 })).isError).toBe(true);
    expect(await call("get_items_by_id", { id: 1, colour: "red" })).toMatchObject({
      isError: true,
      structuredContent: { error: { message: expect.stringMatching(/colour.*id \(required\)/) } },
    });
    await expect(call("nothing")).rejects.toMatchObject({ code: -32602 });
  });

  test("a long answer comes in valid parts that add up to it", async () => {
    const parts = [await answer("get_report")];
    while (parts.at(-1).cut.continuation)
      parts.push(await answer("get_report", { continuation: parts.at(-1).cut.continuation }));
    expect(parts.length).toBeGreaterThan(2);
    for (const part of parts) expect(JSON.stringify(part).length).toBeLessThan(41_000);
    expect(parts.flatMap((part) => part.body.rows)).toEqual(LONG_REPORT.rows);
    expect((await call("get_items", { continuation: parts[0].cut.continuation })).isError).toBe(true);
  });

  test("a long integer is not rounded", async () => {
    const { content, structuredContent } = await call("get_counter");
    expect(content[0].text).toContain(":9007199254740993}");
    expect(structuredContent.body).toEqual({ count: "9007199254740993" });
  });
});

test("each manifest tool is an MCP tool, whose example fits its schema and is answered", async () => {
  const client = clientFor("auto");
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${(await served([FIXTURE, "--replay-only"])).url}/mcp`)),
  );
  const { tools } = await client.listTools();
  const manifest = charadeJson(["manifest", FIXTURE, "--rules", "all"]).result;
  expect(tools.map(({ name }) => name)).toEqual(manifest.tools.map(({ name }) => name));
  for (const { name, description, inputSchema, annotations } of tools.filter((tool) => tool.annotations.readOnlyHint)) {
    const example = JSON.parse(/Example: (\{.*\})/.exec(description)?.[1] ?? "{}");
    expect(new Ajv({ allowUnionTypes: true }).validate(inputSchema, example)).toBe(true);
    expect(annotations.openWorldHint).toBe(false);
    expect([name, (await client.callTool({ name, arguments: example })).structuredContent.basis]).toEqual([
      name,
      "recorded",
    ]);
  }
  await client.close();
});
