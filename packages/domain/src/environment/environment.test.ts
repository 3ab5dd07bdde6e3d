import { expect, test } from "@jest/globals";
import { call } from "../replay/testing/recording.ts";
import { exchange } from "../testing/exchanges.ts";
import { MOST_LOGGED_CALLS } from "./call-log.ts";
import { DEFAULT_EPISODE, MOST_EPISODES, openEnvironment } from "./environment.ts";
import { dataOf } from "./testing/environments.ts";

const data = dataOf([
  exchange("GET /items", { got: [] }),
  exchange("POST /items", { sent: { name: "a" }, got: { id: 1, name: "a" }, status: 201 }),
  exchange("GET /items", { got: [{ id: 1, name: "a" }] }),
]);

test.each([true, false])("episodes keep apart, and a drop starts afresh (replay only: %s)", (replayOnly) => {
  const environment = openEnvironment(data, { replayOnly });
  const count = (name: string) => JSON.parse(environment.episode(name).request(call("GET /items")).body).length;
  environment.episode("a").request(call("POST /items", { name: "a" }));
  expect([count("a"), count("b")]).toEqual([1, 0]);
  environment.drop("a");
  expect(count("a")).toBe(0);
});

test("episodes are limited, but the default one is always there", () => {
  const environment = openEnvironment(data);
  for (let count = 0; count < MOST_EPISODES; count++) environment.episode(String(count));
  expect(() => environment.episode("more")).toThrow(/limit/);
  expect(() => environment.episode(DEFAULT_EPISODE)).not.toThrow();
  environment.drop("0");
  expect(() => environment.episode("more")).not.toThrow();
});

test("the log shows each call without the caller's credentials", () => {
  const episode = openEnvironment(data, { replayOnly: true }).episode("a");
  episode.request(call("POST /items?access_token=hunter2", { name: "a", password: "hunter2" }));
  episode.request(call("POST /items?a=1", { name: "x".repeat(20_000) }));
  const common = { tool: data.tools.find(({ method }) => method === "POST")?.name, method: "POST", path: "/items" };
  expect(episode.snapshot().calls).toEqual([
    { ...common, query: {}, body: { name: "a" }, status: 201, basis: "recorded" },
    { ...common, query: { a: "1" }, body_omitted: true, status: 501, basis: "unobserved" },
  ]);
});

test("the log keeps the latest calls, and counts the rest", () => {
  const episode = openEnvironment(data).episode("a");
  for (let count = 0; count < MOST_LOGGED_CALLS + 5; count++) episode.request(call(`GET /items?n=${count}`));
  const { calls, calls_dropped } = episode.snapshot();
  expect([calls.length, calls[0].query, calls_dropped]).toEqual([MOST_LOGGED_CALLS, { n: "5" }, 5]);
});

test.each([
  ["POST /items?token=hunter2&token=hunter2", undefined, {}],
  ['POST /items?n=1&variables={"password":"hunter2"}', undefined, {}],
  ["POST /items?n=1", { password: ["hunter2"], auth: { token: "hunter2" } }, {}],
  ["POST /items", '{"password":"hunter2"', { "content-type": "application/json" }],
  ["POST /items", 'a={"password":"hunter2"}', { "content-type": "application/x-www-form-urlencoded" }],
])("neither the answer nor the log repeats a credential in %s %j", (line, sent, headers) => {
  const episode = openEnvironment(data, { replayOnly: true }).episode("a");
  const answer = episode.request(call(line, sent, headers));
  expect(answer.basis).toBe("unobserved");
  expect(JSON.stringify([answer, episode.snapshot()])).not.toContain("hunter2");
});

test("one huge call does not empty the log", () => {
  const episode = openEnvironment(data).episode("a");
  const huge = "x".repeat(200_000);
  for (const target of ["/items", `/items?q=${huge}`, `/${huge}`]) episode.request(call(`GET ${target}`));
  expect(episode.snapshot()).toMatchObject({ calls: [{ query: {} }, { query_omitted: true }, {}], calls_dropped: 0 });
});

test("nor do they repeat a credential in the path", () => {
  const episode = openEnvironment(dataOf([exchange("GET /hooks/redacted0000001/status")])).episode("a");
  const answers = ["redacted0000001", "hunter2"].map((token) => episode.request(call(`GET /hooks/${token}/status`)));
  expect(JSON.stringify([answers, episode.snapshot()])).not.toContain("hunter2");
  expect(episode.snapshot().calls[0]).toMatchObject({ path: "/hooks/redacted0000001/status", basis: "recorded" });
});
