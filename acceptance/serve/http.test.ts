import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "@jest/globals";
import { scratchFolder } from "../support/charade.ts";
import { served } from "./served.ts";
import { DESK, LAMP, SHELF, shopHar } from "./shop.ts";

const seedFolder = scratchFolder();
const modes = {
  state: await served([shopHar(), "--seed-folder", seedFolder]),
  replay: await served([shopHar(), "--replay-only"]),
};
const { url, send, control } = modes.state;
const episode = (name: string) => `/_charade/episodes/${name}`;

describe.each(["state", "replay"])("with %s", (mode) => {
  const { send, control } = modes[mode];

  test("a recorded request gets its answer, with any credentials", async () => {
    const answer = await send("GET /items?access_token=mine", undefined, { authorization: "Bearer mine" });
    expect(answer).toMatchObject({ status: 200, json: [LAMP, DESK], headers: { "charade-basis": "recorded" } });
  });

  test("an unknown route is unobserved", async () => {
    expect(await send("GET /orders")).toMatchObject({ status: 501, headers: { "charade-basis": "unobserved" } });
  });

  test("each episode has its own state and log, until it is reset or dropped", async () => {
    const [a, b] = [episode("a"), episode("b")];
    const create = () => send(`POST ${a}/items`, { name: "shelf" });
    const list = async (prefix: string) => (await send(`GET ${prefix}/items`)).json;
    expect((await create()).status).toBe(201);
    expect([await list(a), await list(b)]).toEqual([
      [LAMP, DESK, SHELF],
      [LAMP, DESK],
    ]);
    const { calls } = (await control("data/get", {}, a)).result.parts[0].data;
    expect(calls).toMatchObject([{ tool: "post_items", body: { name: "shelf" }, status: 201 }, { tool: "get_items" }]);
    expect(await control("data/reset", {}, a)).toEqual({ jsonrpc: "2.0", id: 1, result: {} });
    expect(await list(a)).toEqual([LAMP, DESK]);
    await create();
    expect((await send(`DELETE ${a}`)).status).toBe(204);
    expect(await list(a)).toEqual([LAMP, DESK]);
  });
});

test("links stay in the environment, and in the episode", async () => {
  const prefix = episode("links");
  expect((await modes.replay.send(`POST ${prefix}/items`, { name: "shelf" })).headers.location).toBe(
    `${prefix}/items/3`,
  );
  expect((await send(`GET ${prefix}/news`)).headers.link).toBe(`<${url}${prefix}/news?page=2>; rel="next"`);
});

test("a route that is no tool is served, byte for byte", async () => {
  expect((await send("GET /backup")).bytes.toString("base64")).toBe("UEsD/wD+");
});

test("recorded HTML is never a live page", async () => {
  expect((await send("GET /page")).status).toBe(501);
  expect((await send("GET /mislabelled")).headers).toMatchObject({
    "content-type": "text/plain; charset=utf-8",
    "x-content-type-options": "nosniff",
  });
});

test("a front end on loopback may call the app's routes", async () => {
  const headers = { origin: "http://localhost:3000", "access-control-request-method": "POST" };
  expect(await send("OPTIONS /items", undefined, headers)).toMatchObject({
    status: 204,
    headers: { "access-control-allow-origin": headers.origin, "access-control-allow-methods": "POST" },
  });
});

test("the card names the environment, its paths and its tools", async () => {
  expect((await send("GET /.well-known/agent-env.json")).json).toMatchObject({
    name: expect.any(String),
    url: "/agentenv",
    additionalInterfaces: [{ url: "/mcp", transport: "mcp" }],
    capabilities: { tools: expect.arrayContaining([expect.objectContaining({ name: "get_items" })]) },
  });
});

test.each([
  ["{", -32700],
  [{ method: "data/get" }, -32600],
  [{ jsonrpc: "2.0", method: "data/burn" }, -32601],
  [{ jsonrpc: "2.0", method: "data/add", params: { parts: [] } }, -32602],
  [{ jsonrpc: "2.0", method: "data/add", params: { parts: [{ kind: "text", text: "words" }] } }, -32602],
  [{ jsonrpc: "2.0", method: "data/add", params: { parts: [{ kind: "data", data: { nothing: 1 } }] } }, -32000],
])("the data plane answers %j with error %d", async (body, code) => {
  expect(await send("POST /agentenv", body)).toMatchObject({ status: 200, json: { error: { code } } });
});

test("data/add reads no file outside the seed folder", async () => {
  const outside = join(scratchFolder(), "seed.json");
  writeFileSync(outside, "{}");
  const parts = [{ kind: "file", file: { uri: pathToFileURL(outside).href } }];
  expect((await control("data/add", { parts })).error.message).toMatch(/seed folder/);
  expect((await modes.replay.control("data/add", { parts })).error.message).toMatch(/reads no files/);
});

test("data/add loads each kind of part into its episode, and data/get shows it", async () => {
  const prefix = episode("seeded");
  const collections = async () => (await control("data/get", {}, prefix)).result.parts[0].data.collections;
  const name = Object.keys(await collections()).find((each) => each.includes("item"));
  const seed = (id: number) => ({ collections: { [name]: [{ id, name: `seed ${id}` }] } });
  const file = join(seedFolder, "seed.json");
  writeFileSync(file, JSON.stringify(seed(14)));
  const parts = [
    { kind: "data", data: seed(11) },
    { kind: "text", text: JSON.stringify(seed(12)) },
    { kind: "file", file: { bytes: btoa(JSON.stringify(seed(13))) } },
    { kind: "file", file: { uri: pathToFileURL(file).href } },
  ];
  expect(await control("data/add", { parts }, prefix)).toMatchObject({ result: {} });
  expect((await send(`GET ${prefix}/items`)).json.map(({ id }) => id)).toEqual([1, 2, 11, 12, 13, 14]);
  expect(JSON.stringify(await collections())).toContain("seed 14");
  expect((await send("GET /items/11")).status).not.toBe(200);
});

test("text beyond ASCII arrives whole, and no header holds the machine's clock", async () => {
  const { json, headers } = await send("POST /_charade/episodes/accents/items", { name: "Café ☕" });
  expect([json.name, headers.date]).toEqual(["Café ☕", undefined]);
});
