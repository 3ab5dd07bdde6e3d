import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, test } from "@jest/globals";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { environmentServer, episodesOverHttp } from "./index.ts";
import { notesApp } from "./testing/notes-app.ts";

const app = notesApp();
const handle = episodesOverHttp(environmentServer(app, "1"));
const server = createServer(async (request, response) =>
  handle(request, response, await text(request), request.url.slice(1)),
).listen(0, "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${server.address().port}`;
afterAll(() => server.close().closeAllConnections());

describe.each(["legacy", "auto"])("a client that negotiates as %s", (mode) => {
  async function connect(episode: string) {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/${mode}-${episode}`)));
    return client;
  }

  test("clients that call at once, under equal ids, each reach their own episode", async () => {
    const lastNotes = ["a", "b", "c"].map(async (episode) => {
      const client = await connect(episode);
      await client.callTool({ name: "post_notes", arguments: { body: { text: episode } } });
      const { structuredContent } = await client.callTool({ name: "get_notes" });
      await client.close();
      return structuredContent.body.slice(2);
    });
    expect(await Promise.all(lastNotes)).toEqual(["a", "b", "c"].map((text) => [{ id: 3, text }]));
  });

  test("a refused call makes no request", async () => {
    const client = await connect("refused");
    expect(await client.callTool({ name: "post_notes", arguments: { text: "a" } })).toMatchObject({ isError: true });
    await expect(client.callTool({ name: "nothing" })).rejects.toThrow(/Unknown tool/);
    await client.close();
    expect(app.episode(`${mode}-refused`).snapshot().calls).toEqual([]);
  });
});

const post = (body: string, headers = {}) =>
  fetch(`${url}/mine`, {
    method: "POST",
    body,
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers },
  });

test("a header cannot move a call to another episode", async () => {
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "get_notes" } };
  await (await post(JSON.stringify(call), { "charade-episode": "theirs" })).text();
  expect(["mine", "theirs"].map((name) => app.episode(name).snapshot().calls.length)).toEqual([1, 0]);
});

test("a body that is not JSON gets a parse error", async () => {
  const response = await post("{");
  expect([response.status, (await response.json()).error.code]).toEqual([400, -32700]);
});
