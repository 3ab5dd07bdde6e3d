import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, expect, test } from "@jest/globals";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { charadeJson, ENV, FIXTURE, MAIN, scratchFolder } from "./support/charade.ts";
import { harFile, manyRoutes } from "./support/har-file.ts";

const httpServer = spawn(process.execPath, [MAIN, "mcp", "--http", "--port", "0", "--json"], { env: ENV });
afterAll(() => httpServer.kill());
const url = new URL(JSON.parse((await once(createInterface(httpServer.stdout), "line"))[0]).url);

const transports = {
  stdio: () => new StdioClientTransport({ command: process.execPath, args: [MAIN, "mcp"], env: ENV }),
  http: () => new StreamableHTTPClientTransport(url),
};

describe.each([
  ["stdio", "legacy"],
  ["http", "auto"],
])("over %s", (transport, mode) => {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  beforeAll(() => client.connect(transports[transport]()));
  afterAll(() => client.close());
  const call = (name, args, options) => client.callTool({ name, arguments: args }, options);
  const answer = async (name, args) => (await call(name, args)).structuredContent;

  test("every tool has schemas and annotations", async () => {
    const { tools } = await client.listTools();
    expect(tools.map((tool) => tool.name)).toEqual(
      expect.arrayContaining(["inspect_web_network_capture", "inspect_analysis_view", "list_evidence"]),
    );
    for (const tool of tools) {
      expect(tool).toMatchObject({
        inputSchema: { type: "object" },
        outputSchema: { type: "object" },
        annotations: { openWorldHint: false },
      });
    }
  });

  test("a capture and its manifest equal the command line's, and are marked untrusted", async () => {
    const capture = await answer("inspect_web_network_capture", { capture_path: FIXTURE });
    expect((await answer("list_evidence", {})).evidence).toContainEqual(capture);
    const source = { kind: "retained-evidence", evidence_id: capture.evidence_id };
    const { structuredContent, content } = await call("inspect_analysis_view", {
      source,
      view: { kind: "environment-manifest" },
    });
    expect(structuredContent).toEqual(charadeJson(["manifest", FIXTURE]));
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    expect(content[1].text).toMatch(/untrusted data/);
  });

  test("an agent can export, verify, diff, and get OpenAPI and the state", async () => {
    const source = { kind: "har-file", capture_path: FIXTURE };
    const directory = join(scratchFolder(), "bundle");
    expect(await call("export_environment", { source, directory })).toMatchObject({ isError: false });
    const bundle = { kind: "har-file", capture_path: directory };
    expect(await answer("verify_environment", { source: bundle })).toEqual(charadeJson(["verify", directory]));
    expect(await answer("diff_recordings", { before: source, after: source })).toMatchObject({ changed: false });
    expect(await answer("describe_openapi", { source })).toEqual(
      charadeJson(["manifest", FIXTURE, "--format", "openapi"]),
    );
    const request = { source, view: { kind: "environment-state" } };
    const state = await answer("inspect_analysis_view", request);
    expect(state).toEqual(charadeJson(["inspect-analysis-view", "-"], { input: JSON.stringify(request) }));
    expect(state.result.tools).toContainEqual(expect.objectContaining({ tool: "post_api_folders", role: "create" }));
  });

  test("a long view comes in pages that add up to the whole", async () => {
    const capture_path = harFile(manyRoutes(800));
    const args = { source: { kind: "har-file", capture_path }, view: { kind: "environment-manifest" } };
    const pages = [await answer("inspect_analysis_view", args)];
    expect(pages[0].page.next).toContain('"page": 2');
    while (pages.at(-1).page.next)
      pages.push(await answer("inspect_analysis_view", { ...args, page: pages.length + 1 }));
    for (const page of pages) expect(JSON.stringify(page).length).toBeLessThan(41_000);
    expect(pages.flatMap((page) => page.result.tools ?? [])).toEqual(
      charadeJson(["manifest", capture_path]).result.tools,
    );
  });

  test.each([
    ["inspect_web_network_capture", { capture_path: "missing.har" }, "not_found"],
    ["inspect_web_network_capture", { capture_path: FIXTURE, format: "saz" }, "unsupported"],
    ["inspect_web_network_capture", { path: FIXTURE }, "invalid_request"],
    ["list_evidence", { page: 9 }, "invalid_request"],
    ["remove_evidence", { evidence_id: "ev_0" }, "not_found"],
  ])("%s with %j gives a typed error", async (name, args, code) => {
    expect(await call(name, args)).toMatchObject({ isError: true, structuredContent: { error: { code } } });
  });

  test("long work reports progress, and a cancelled capture is not kept", async () => {
    const before = await answer("list_evidence", {});
    const capture_path = harFile(manyRoutes(20_000, { text: transport.repeat(200) }));
    const cancel = new AbortController();
    const options = { signal: cancel.signal, onprogress: ({ message }) => cancel.abort(message) };
    await expect(call("inspect_web_network_capture", { capture_path }, options)).rejects.toThrow(/\d+%/);
    // A later, larger write cannot end before the cancelled one would have.
    const later = await answer("inspect_web_network_capture", {
      capture_path: harFile(manyRoutes(30_000, transport.repeat(200))),
    });
    expect((await answer("list_evidence", {})).evidence).toEqual([...before.evidence, later]);
  });
});

test.each([{ host: "rebound.example" }, { origin: "https://elsewhere.example" }])(
  "HTTP refuses %j",
  async (headers) => {
    const [response] = await once(request(url, { method: "POST", headers }).end("{}"), "response");
    expect(response.resume().statusCode).toBe(403);
  },
);
