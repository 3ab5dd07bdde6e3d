import { expect, test } from "@jest/globals";
import { stringifyJson } from "../json/index.ts";
import { call } from "../replay/testing/recording.ts";
import { exchange } from "../testing/exchanges.ts";
import { firstDifference } from "./compare-answers.ts";
import { createIdMap } from "./id-map.ts";

const [THEIR_UID, OUR_UID, KNOWN_UID] = ["a1b2c3d4e5f6", "z9y8x7w6v5u4", "k1n2o3w4n5k6"];

function comparing() {
  const ids = { map: createIdMap(), areNew: (real) => real !== KNOWN_UID };
  const compare = (line, got, ours, { sent, status = 200, ourStatus = status } = {}) => {
    const recorded = { call: { ...call(line, sent), tool: null }, exchange: exchange(line, { sent, got, status }) };
    return firstDifference(recorded, { basis: "modelled", status: ourStatus, body: stringifyJson(ours) }, ids);
  };
  return { compare, translate: ids.map.translate };
}

test.each([
  ["key order", { a: 1, b: 2 }, { b: 2, a: 1 }],
  ["clocks", { seen: "2026-01-02T03:04:05Z" }, { seen: "2027-05-06T07:08:09Z" }],
  ["counted clocks", { createdAt: 1700000000, took: 3 }, { createdAt: 1800000000, took: 9 }],
  ["credentials", { key: "redacted0000001", url: "/in?t=redacted0000002" }, { key: "x", url: "/in?t=redacted0000007" }],
  ["new generated values", { uid: THEIR_UID }, { uid: OUR_UID }],
])("answers may differ in %s", (_what, real, ours) => {
  expect(comparing().compare("GET /posts", real, ours)).toBeUndefined();
});

test.each([
  [{ items: [{ n: 1 }, { n: 2, m: 1 }] }, { items: [{ n: 1 }, { n: 3, m: 2 }] }, "body.items[1].n", "2", "3"],
  [[1, 2], [1], "body", "a list of 2", "a list of 1"],
  [{ a: null }, {}, "body.a", "null", "nothing"],
  [{}, { constructor: 1 }, "body.constructor", "nothing", "1"],
  [{ id: 1 }, { id: "1" }, "body.id", "1", '"1"'],
  [{ id: 1 }, { id: 2 }, "body.id", "1", "2"],
  [{ id: 9007199254740993n }, { id: 9007199254740992n }, "body.id", "9007199254740993", "9007199254740992"],
  [{ created_at: "2026-01-02T03:04:05Z" }, { created_at: null }, "body.created_at", '"2026-01-02T03:04:05Z"', "null"],
  [{ due: "2026-01-02" }, { due: "2026-01-03" }, "body.due", '"2026-01-02"', '"2026-01-03"'],
  [{ uid: KNOWN_UID }, { uid: OUR_UID }, "body.uid", `"${KNOWN_UID}"`, `"${OUR_UID}"`],
  [[THEIR_UID, THEIR_UID], [OUR_UID, KNOWN_UID], "body[1]", `"${THEIR_UID}"`, `"${KNOWN_UID}"`],
])("difference %#", (real, ours, at, expected, actual) => {
  expect(comparing().compare("GET /posts", real, ours)).toEqual({ at, expected, actual });
});

test("a failure is compared by its status alone", () => {
  const { compare } = comparing();
  expect(compare("GET /posts/9", { error: "a" }, { error: "b" }, { status: 404 })).toBeUndefined();
  expect(compare("GET /posts/9", {}, {}, { status: 404, ourStatus: 200 })).toMatchObject({ at: "status" });
});

test("a created id is mapped in later calls and answers, for its own kind of thing alone", () => {
  const { compare, translate } = comparing();
  const post = (id) => ({ data: { id, url: `/posts/${id}`, author: { id: 7 } } });
  expect(compare("POST /posts", post(7), post(3), { sent: { title: "a" } })).toBeUndefined();
  expect(translate("/users/7/posts/7", "post")).toBe("/users/7/posts/3");
  expect(translate('{"postId":7,"votes":7,"post_ids":[2,7]}', "tag")).toBe('{"postId":3,"votes":7,"post_ids":[2,3]}');
  expect(translate("id=7&limit=7", "post")).toBe("id=3&limit=7");
  expect(compare("GET /comments", [{ id: 1, postId: 7 }], [{ id: 1, postId: 3 }])).toBeUndefined();
  expect(compare("GET /comments", [{ id: 7 }], [{ id: 3 }])).toMatchObject({ at: "body[0].id" });
});

test.each([
  ["that the caller chose", "POST /posts", { id: 7 }, { id: 7 }, { id: 3 }],
  ["in the path", "POST /posts/7/publish", {}, { id: 7 }, { id: 3 }],
  ["of another thing", "POST /posts", {}, { id: 1, author: { id: 7 } }, { id: 1, author: { id: 3 } }],
  ["that a search finds", "POST /posts/search", {}, [{ id: 7 }], [{ id: 3 }]],
])("an id %s was not minted", (_what, line, sent, real, ours) => {
  expect(comparing().compare(line, real, ours, { sent })).toMatchObject({ expected: "7", actual: "3" });
});

test("deep nesting does not overflow the stack", () => {
  const nested = (leaf) => `${"[".repeat(50_000)}${leaf}${"]".repeat(50_000)}`;
  const recorded = { call: call("GET /deep"), exchange: exchange("GET /deep", { response_body: nested(1) }) };
  const difference = firstDifference(recorded, { status: 200, body: nested(2) }, { map: createIdMap() });
  expect(difference).toMatchObject({ expected: "1", actual: "2" });
});
