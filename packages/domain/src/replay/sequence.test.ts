import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { exchange } from "../testing/exchanges.ts";
import { replaying } from "./testing/recording.ts";

const list = (got: unknown) => exchange("GET /items", { got });
const create = (name: string) => exchange("POST /items", { sent: { name }, status: 201 });

test("the recording's own calls, in order, get the recording's own answers", () => {
  const requests = fc.constantFrom("GET /items", "GET /items/1", "POST /items", "PUT /items/1", "POST /items/search");
  fc.assert(
    fc.property(fc.array(requests, { maxLength: 20 }), (lines) => {
      const ask = replaying(...lines.map((line, got) => exchange(line, { got })));
      expect(lines.map((line) => ask(line).json)).toEqual(lines.map((_, got) => got));
    }),
  );
});

test("a read waits for the write, and then gets what followed it", () => {
  const ask = replaying(list(0), create("a"), list(1), create("b"), list(2));
  expect([ask("GET /items").json, ask("GET /items").json]).toEqual([0, 0]);
  ask("POST /items", { name: "b" });
  expect([ask("GET /items").json, ask("GET /items").json]).toEqual([2, 2]);
});

test("a polled job moves on by itself, in time order, past unrelated writes", () => {
  const poll = (got: string, started_at: number) => exchange("GET /job", { got, started_at });
  const ask = replaying(
    poll("done", 4),
    exchange("POST /beacon", { started_at: 3 }),
    poll("running", 2),
    poll("queued", 1),
  );
  expect([1, 2, 3, 4].map(() => ask("GET /job").json)).toEqual(["queued", "running", "done", "done"]);
});

test("an answer from before a write to the same path is not served after it", () => {
  const ask = replaying(list([1]), exchange("GET /items/1"), exchange("GET /items/2"), exchange("DELETE /items/1"));
  ask("DELETE /items/1");
  expect(["/items", "/items/1", "/items/2"].map((path) => ask(`GET ${path}`).basis)).toEqual([
    "unobserved",
    "unobserved",
    "recorded",
  ]);
});

test("a failed write and a search by POST move nothing on", () => {
  const ask = replaying(
    list(0),
    create("a"),
    list(1),
    exchange("POST /items/search"),
    exchange("PUT /items", { status: 422 }),
  );
  ask("POST /items/search");
  ask("PUT /items");
  expect(ask("GET /items").json).toBe(0);
});

test("a write elsewhere does not show a write that the episode skipped", () => {
  const ask = replaying(list(0), create("a"), list(1), exchange("POST /cart"), list(1));
  ask("POST /cart");
  expect([ask("GET /items").json, ask("GET /items").json]).toEqual([0, 0]);
  ask("POST /items", { name: "a" });
  expect(ask("GET /items").json).toBe(1);
});

test.each([
  ["POST /orders/1/lines/5/cancel", "GET /orders/1"],
  ["DELETE /orders/1", "GET /orders/1/lines"],
])("after %s, an earlier answer to %s is stale", (write, read) => {
  const ask = replaying(exchange(read), exchange(write));
  expect([ask(read).basis, ask(write).basis, ask(read).basis]).toEqual(["recorded", "recorded", "unobserved"]);
});
