import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { exchange } from "../testing/exchanges.ts";
import { describeState } from "./index.ts";
import { modelling } from "./testing/episodes.ts";

// Few names and values, so that chance makes keys, lists and envelopes.
const name = fc.constantFrom(
  "id",
  "name",
  "data",
  "items",
  "total",
  "state",
  "type",
  "a/b",
  "__proto__",
  "constructor",
  "",
);
const scalar = fc.constantFrom(1, 2, 3, "1", "x", "open", "", null, true, "2026-01-01T00:00:00Z");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, tie("object"), fc.array(tie("object"), { maxLength: 3 })),
  object: fc.array(fc.tuple(name, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
}));
const entity = fc
  .tuple(fc.constantFrom(1, 2, 3), fc.array(fc.tuple(name, value), { maxLength: 3 }))
  .map(([id, rest]) => Object.fromEntries([["id", id], ...rest]));
const body = fc.oneof(value, entity, fc.array(entity, { maxLength: 3 }));
const request = fc
  .tuple(
    fc.constantFrom("GET", "GET", "GET", "POST", "PUT", "PATCH", "DELETE"),
    fc.constantFrom("/things", "/things/1", "/things/2", "/things/1/parts", "/things/1/parts/2", "/things/count"),
    fc.constantFrom("", "", "", "?limit=1", "?page=2&limit=1", "?name=x", "?sort=-name"),
    body,
  )
  .map(([method, path, query, sent]) => [
    `${method} ${path}${query}`,
    method.startsWith("P") ? JSON.stringify(sent) : undefined,
  ]);
const recording = fc.array(fc.tuple(request, body, fc.constantFrom(200, 200, 200, 201, 404, 409)), {
  maxLength: 25,
  size: "max",
});

test("any recording is learned from, gives its own answers back, and takes any call after that", () => {
  fc.assert(
    fc.property(recording, fc.array(request, { maxLength: 10 }), (calls, others) => {
      const exchanges = calls.map(([[line, sent], got, status]) =>
        exchange(line, { request_body: sent ?? null, got, status }),
      );
      const { model, start } = modelling(exchanges);
      const [follower, stray] = [start(), start()];
      expect(calls.map(([each]) => follower(...each)).map(({ status, body }) => [status, body])).toEqual(
        exchanges.map(({ status, response_body }) => [status, response_body]),
      );
      for (const each of others) {
        const before = stray.snapshot();
        if (stray(...each).basis === "unobserved") expect(stray.snapshot()).toEqual(before);
      }
      expect(describeState(model).collections).toHaveLength(Object.keys(stray.snapshot().collections).length);
    }),
    { numRuns: 60 },
  );
});
