import { expect, test } from "@jest/globals";
import { hasBearer, requestGuard } from "./request-guard.ts";

test.each([
  [{ host: "127.0.0.1:80" }, true],
  [{ host: "LOCALHOST" }, true],
  [{ host: "[::1]:9", origin: "http://localhost:3000" }, true],
  [{ host: "env.internal:8000", origin: "https://env.internal" }, true],
  [{}, false],
  [{ host: "other.example" }, false],
  [{ host: "127.0.0.1.other.example" }, false],
  [{ host: "localhost@other.example" }, false],
  [{ host: "localhost", origin: "http://localhost.other.example" }, false],
  [{ host: "localhost", origin: "null" }, false],
  [{ host: "localhost", "sec-fetch-site": "cross-site" }, false],
])("%j passes: %s", (headers, passes) => {
  expect(requestGuard("0.0.0.0", ["env.internal:8000"])(headers) === undefined).toBe(passes);
});

test("* admits any Host, but no foreign Origin", () => {
  const guard = requestGuard("0.0.0.0", ["*"]);
  expect(guard({ host: "tunnel.example" })).toBeUndefined();
  expect(guard({ host: "tunnel.example", origin: "http://tunnel.example" })).toMatch(/Origin/);
});

test("only a loopback bind goes without allowed hosts", () => {
  expect(() => requestGuard("::1")).not.toThrow();
  expect(() => requestGuard("0.0.0.0")).toThrow(/--allow-host/);
  expect(() => requestGuard("0.0.0.0", ["http://a/b"])).toThrow(/host name/);
});

test("a bearer must be the whole token", () => {
  expect(hasBearer({ authorization: "bearer abc" }, "abc")).toBe(true);
  for (const authorization of [undefined, "abc", "Bearer ab", "Bearer abcd"]) {
    expect(hasBearer({ authorization }, "abc")).toBe(false);
  }
});
