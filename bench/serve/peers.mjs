// Usage: peers.mjs <bare|talkback|sdk> <records> <scratch folder>. Like Charade, each prints its URL as JSON.
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { answerOf, KINDS, pathOf } from "./app.mjs";

const [peer, records, scratch] = process.argv.slice(2);
const answers = new Map(Array.from({ length: Number(records) }, (_, index) => [pathOf(index), answerOf(index)]));

async function listening(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

const bare = () =>
  listening((request, response) => {
    const body = answers.get(request.url);
    response.writeHead(200, { "content-type": "application/json", "content-length": body.length }).end(body);
  });

async function talkback() {
  const { default: create } = await import("talkback");
  const [host, path] = ["https://app.example", mkdtempSync(join(scratch, "tapes-"))];
  for (const [url, body] of answers) {
    const res = {
      status: 200,
      headers: { "content-type": ["application/json"] },
      body: Buffer.from(body).toString("base64"),
    };
    const tape = { meta: { host }, req: { url, method: "GET", headers: {}, body: "" }, res };
    writeFileSync(join(path, `${url.replaceAll("/", "_")}.json5`), JSON.stringify(tape));
  }
  // talkback listens on every interface, so its own request handler is put behind a loopback server.
  const server = create({ host, path, record: "DISABLED", allowHeaders: [], silent: true, summary: false });
  await server.tapeStore.load();
  return listening(server.handleRequest.bind(server));
}

/** The SDK's documented way, in the version that Charade bundles. */
function sdk() {
  const require = createRequire(import.meta.url);
  const { createMcpHandler, McpServer } = require("@modelcontextprotocol/server");
  const { toNodeHandler } = require("@modelcontextprotocol/node");
  const z = require("zod");
  const inputSchema = z.object({ id: z.number() });
  const create = () => {
    const server = new McpServer({ name: "app", version: "1" });
    for (const kind of KINDS) {
      server.registerTool(`get_${kind}_by_id`, { description: `Reads ${kind}`, inputSchema }, ({ id }) => ({
        content: [{ type: "text", text: answers.get(`/${kind}/${id}`) }],
      }));
    }
    return server;
  };
  return listening(toNodeHandler(createMcpHandler(create)));
}

const server = await { bare, talkback, sdk }[peer]();
console.log(JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
