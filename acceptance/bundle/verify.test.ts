import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, test } from "@jest/globals";
import { LONG_REPORT, shopHar } from "../serve/shop.ts";
import { charade, charadeJson, FIXTURE } from "../support/charade.ts";
import { harFile, jsonEntry, manyRoutes } from "../support/har-file.ts";
import { AWKWARD, awkwardHar } from "./exported.ts";

const get = (path, answer, status = 200) => jsonEntry("GET", path, answer, status);

function post(path, sent, answer) {
  const { request, response } = jsonEntry("POST", path, answer, 201);
  return { request: { ...request, postData: { mimeType: "application/json", text: JSON.stringify(sent) } }, response };
}

const at = (origin, entries) =>
  entries.map(({ request, response }) => ({
    request: { ...request, url: request.url.replace("https://app.example", origin) },
    response,
  }));

const note = (id, title) => ({ id, title });
const NOTES = [
  get("/notes", [note(1, "a"), note(2, "b")]),
  get("/notes/1", note(1, "a")),
  get("/notes/9", {}, 404),
  post("/notes", { title: "c" }, note(3, "c")),
  get("/notes/3", note(3, "c")),
];
const notes = harFile(NOTES);
const verify = (source, entries, ...flags) => charadeJson(["verify", source, "--against", harFile(entries), ...flags]);

test.each([
  ["the fixture", () => FIXTURE],
  ["long answers and long integers", shopHar],
  ["awkward text", awkwardHar],
])("an environment agrees with its own recording: %s", (_what, source) => {
  const result = charadeJson(["verify", source(), "--min", "1"]);
  expect(result).toMatchObject({ compared_with: "own-recording", passed: true, mcp_calls: result.calls });
  expect(result.tools.filter(({ calls }) => calls === 0)).toEqual([]);
});

test("a JSON-RPC answer may carry another request id, but not another result", () => {
  const rpc = (id, name) =>
    post("/rpc", { jsonrpc: "2.0", id, method: "user.get" }, { jsonrpc: "2.0", id, result: { id: name } });
  const { tools } = verify(harFile([rpc(1, "ann")]), [rpc("x", "ann"), rpc(7, null)]);
  expect(tools).toMatchObject([{ calls: 2, agreed: 1, first_difference: { at: "body.result.id" } }]);
});

test("a tool with no usable answer is still called, and says what to record", () => {
  const bodiless = { ...get("/jobs/4", {}), response: { status: 200, content: { mimeType: "application/json" } } };
  const { tools, mcp_calls } = charadeJson(["verify", harFile([get("/me", {}), bodiless])]);
  expect(tools).toContainEqual(
    expect.objectContaining({ support: "unsupported", advice: expect.stringMatching(/ecord/) }),
  );
  expect(mcp_calls).toBe(2);
});

test("ids that each side minted are mapped, also where the app ran at another origin", () => {
  const other = [
    get("/notes/2", note(2, "b")),
    post("/notes", { title: "z" }, note(40, "z")),
    get("/notes/40", note(40, "z")),
  ];
  expect(verify(notes, at("https://staging.example", other))).toMatchObject({ calls: 3, agreed: 3 });
  expect(verify(notes, other, "--replay-only")).toMatchObject({ calls: 3, agreed: 0, unobserved: 3 });
});

test("each kind of disagreement is counted and shown, and fails only below --min", () => {
  const other = [
    get("/notes/2", note(2, "b")),
    get("/notes/1", note(1, AWKWARD)),
    get("/notes?tag=x", []),
    get("/tags", []),
  ];
  const result = verify(notes, other);
  expect(result).toMatchObject({ agreement: 0.25, unobserved: 2, without_tool: { calls: 1, requests: ["GET /tags"] } });
  expect(result.tools.flatMap((tool) => tool.first_difference ?? [])).toMatchObject([
    { record_ordinal: 2, at: "request", expected: 'an argument for "tag"' },
    { record_ordinal: 1, request: "GET /notes/1", at: "body.title", actual: '"a"', basis: "recorded" },
  ]);
  const run = (...flags) => charade(["verify", notes, "--against", harFile(other), ...flags]);
  expect([run().status, run("--min", "0.25").status, run("--min", "90").status]).toEqual([0, 0, 2]);
  const { status, stdout } = run("--min", "0.26");
  expect([status, stdout]).toEqual([1, expect.stringContaining("0.250 (1 of 4 calls; 2 unobserved, 1 wrong)")]);
  expect(stdout).not.toMatch(/\u202e/);
});

test("a difference on a long answer's last page is found", () => {
  const rows = [...LONG_REPORT.rows.slice(0, -1), { row: -1, text: "" }];
  const { tools } = verify(harFile([get("/report", LONG_REPORT)]), [get("/report", { rows })]);
  expect(tools[0].first_difference.at).toBe(`body.rows[${rows.length - 1}].row`);
});

test("every call is compared, though only a tool's first go over MCP", () => {
  const entries = Array.from({ length: 50 }, (_, id) => get(`/notes/${id}`, note(id, "a")));
  const result = verify(harFile(entries), entries.with(49, get("/notes/49", note(49, "b"))));
  expect(result).toMatchObject({ calls: 50, agreed: 49, mcp_calls: 5 });
});

test("thousands of calls over MCP print no warning", () => {
  const { stdout, stderr } = charade(["verify", harFile(manyRoutes(1600)), "--rules", "none", "--json"]);
  expect([JSON.parse(stdout).mcp_calls, stderr]).toEqual([1600, ""]);
});

test("a recording with no calls cannot pass for agreement", () => {
  expect(verify(notes, []).error.reason).toBe("nothing_to_compare");
});

test("the recorded origin is never contacted", async () => {
  const ports = [];
  const origin = createServer((socket) => ports.push(socket.remotePort) && socket.destroy()).listen(0, "127.0.0.1");
  await once(origin, "listening");
  const entries = at(`http://127.0.0.1:${origin.address().port}`, [...NOTES, get("/unknown", {})]);
  expect(verify(harFile(entries.slice(0, -1)), entries)).toMatchObject({ calls: 6, agreed: 5 });
  // Connections are accepted in order, so any from the command would come before this one.
  const last = connect(origin.address().port, "127.0.0.1");
  await once(last, "connect");
  const { localPort } = last;
  await once(last, "close");
  origin.close();
  expect(ports).toEqual([localPort]);
});
