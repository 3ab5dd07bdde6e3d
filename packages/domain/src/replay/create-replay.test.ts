import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { formatQuery } from "../capture/index.ts";
import { exchange } from "../testing/exchanges.ts";
import { call, replaying, replayOf } from "./testing/recording.ts";

const NOW = 1_700_000_000_000;

describe("matching", () => {
  test("ignores the order of a query and of JSON keys, and nothing else", () => {
    const entries = fc.uniqueArray(fc.tuple(fc.constantFrom("a", "b[]", "__proto__", "é"), fc.string()), {
      selector: ([name]) => name,
      minLength: 1,
    });
    fc.assert(
      fc.property(entries, (pairs) => {
        const ask = replaying(exchange(`PUT /things?${formatQuery(pairs)}`, { sent: Object.fromEntries(pairs) }));
        const [query, body] = [formatQuery(pairs.toReversed()), Object.fromEntries(pairs.toReversed())];
        expect(ask(`PUT /things?${query}`, body).basis).toBe("recorded");
        expect(ask(`PUT /things?${query}x`, body).basis).toBe("unobserved");
        expect(ask(`PUT /things?${query}`, { ...body, more: 1 }).basis).toBe("unobserved");
      }),
    );
  });

  test.each([
    `_=${NOW}`,
    `${NOW}`,
    `t=${NOW}`,
    `stamp=${NOW / 1000}`,
    "r=0.123456789012",
    "access_token=redacted0000001",
    "sig=redacted0000001",
  ])("ignores %s, whether it is sent or not", (noise) => {
    const ask = replaying(exchange(`GET /items?page=1&${noise}`, { started_at: NOW + 20 }));
    expect(ask("GET /items?page=1").basis).toBe("recorded");
    expect(ask(`GET /items?${noise.replace(/.$/, "7")}&page=1`).basis).toBe("recorded");
  });

  test.each([`to=${NOW}`, `since=${NOW}`, `t=${NOW - 86_400_000}`, "page_token=abc", "token=USD"])(
    "heeds %s",
    (pair) => {
      const ask = replaying(exchange(`GET /items?${pair}`, { started_at: NOW }));
      expect(ask(`GET /items?${pair.replace(/.$/, "7")}`).basis).toBe("unobserved");
    },
  );

  test("removed values that name items still tell them apart", () => {
    const ask = replaying(...[1, 2].map((got) => exchange(`GET /session?id=redacted000000${got}`, { got })));
    expect(ask("GET /session?id=redacted0000002").json).toBe(2);
  });

  test("accepts any password, but not another user", () => {
    const ask = replaying(exchange("POST /login", { sent: { user: "ann", password: "redacted0000001" } }));
    expect(ask("POST /login", { user: "ann", password: "other" }).basis).toBe("recorded");
    expect(ask("POST /login", { user: "bob", password: "other" }).basis).toBe("unobserved");
  });

  test("ignores a multipart boundary, but not the file's name", () => {
    const upload = (cut: string, file: string) =>
      `--${cut}\r\nContent-Disposition: form-data; name="photo"; filename="${file}"\r\n\r\n\r\n--${cut}--\r\n`;
    const request_type = "multipart/form-data";
    const ask = replaying(exchange("POST /photos", { request_type, request_body: upload("A", "a.png") }));
    const headers = { "content-type": `${request_type}; boundary=B` };
    expect(ask("POST /photos", upload("B", "a.png"), headers).basis).toBe("recorded");
    expect(ask("POST /photos", upload("B", "b.png"), headers).basis).toBe("unobserved");
  });

  test("keeps long ids apart, and survives a deep body", () => {
    const ask = replaying(exchange("POST /find", { sent: { id: 9007199254740993n } }));
    expect(ask("POST /find", { id: 9007199254740993n }).basis).toBe("recorded");
    expect(ask("POST /find", { id: 9007199254740992n }).basis).toBe("unobserved");
    expect(ask("POST /find", `${"[".repeat(50_000)}${"]".repeat(50_000)}`).basis).toBe("unobserved");
  });

  test("honours a header that changed the answer, on all of the tool's paths", () => {
    const inVersion = (path: string, version: string) =>
      exchange(`GET ${path}`, { request_headers: { "x-api-version": version }, got: version });
    const ask = replaying(inVersion("/items/1", "1"), inVersion("/items/1", "2"), inVersion("/items/2", "1"));
    expect(ask("GET /items/1", undefined, { "x-api-version": "2" }).json).toBe("2");
    expect([ask("GET /items/1").json, ask("GET /items/1").json]).toEqual(["1", "1"]);
    expect(ask("GET /items/2", undefined, { "x-api-version": "2" }).basis).toBe("unobserved");
  });

  test("tells Accept headers apart by their first choice", () => {
    const ask = replaying(
      exchange("GET /report", { request_headers: { accept: "text/csv" }, response_body: "a,b" }),
      exchange("GET /report", { request_headers: { accept: "application/json, text/plain, */*" }, got: 1 }),
    );
    expect(ask("GET /report", undefined, { accept: "*/*" }).body).toBe("1");
    expect(ask("GET /report", undefined, { accept: "text/csv, */*" }).body).toBe("a,b");
  });
});

describe("what is served", () => {
  test("an aborted call, an empty 304 and a 401 give way to a good answer", () => {
    const ask = replaying(
      exchange("GET /me", { status: 401 }),
      exchange("GET /me", { status: 0, response_body: null }),
      exchange("GET /me", { got: "ann" }),
      exchange("GET /me", { status: 304, response_body: "", bodiless: true }),
    );
    for (let count = 0; count < 3; count++) expect(ask("GET /me")).toMatchObject({ status: 200, json: "ann" });
  });

  test("a refusal with no better answer stands, and a body that was not saved is not made up", () => {
    const ask = replaying(exchange("GET /admin", { status: 403 }), exchange("GET /big", { response_body: null }));
    expect(ask("GET /admin")).toMatchObject({ basis: "recorded", status: 403 });
    expect(ask("GET /big").basis).toBe("unobserved");
  });

  test("another item is unobserved, and the answer lists what was observed", () => {
    const ask = replaying(exchange("GET /items/1"));
    expect(ask("GET /items/7")).toMatchObject({ status: 501, json: { observed: ["GET /items/1"] } });
    expect(ask("GET /item")).toMatchObject({ status: 501, json: { observed: ["GET /items/{id}"] } });
  });

  test("links lose their origin", () => {
    const response_headers = {
      location: "https://app.example//other.example/a?b=1",
      link: '<https://app.example/items?page=2>; rel="next", <//cdn.example/x>; rel="last"',
    };
    expect(replaying(exchange("GET /items", { response_headers }))("GET /items").headers).toMatchObject({
      location: "/other.example/a?b=1",
      link: '</items?page=2>; rel="next", </x>; rel="last"',
    });
  });
});

test("a path goes to the most literal template whose format fits", () => {
  const csv = { answer: "other", content_type: "text/csv" } as const;
  const { route } = replayOf([exchange("GET /items/1"), exchange("GET /items/count"), exchange("GET /items/all", csv)]);
  const template = (path: string) => route(call(`GET ${path}`)).tool?.path_template;
  expect(["/items/9", "/items/x", "/items/count", "/items/all", "/items/search"].map(template)).toEqual([
    "/items/{id}",
    "/items/{id}",
    "/items/count",
    undefined,
    undefined,
  ]);
  expect(route(call("GET /items/a%20b")).pathValues).toEqual(new Map([["id", "a b"]]));
});

test("what was observed shows the headers that decide, and no cache-buster", () => {
  const versioned = (got: string) => exchange(`GET /a?_=${got}&n=1`, { request_headers: { "api-version": got }, got });
  expect(replaying(versioned("1"), versioned("2"))("GET /a?n=1", undefined, { "api-version": "3" }).json).toMatchObject(
    {
      request: "GET /a?n=1 (api-version: 3)",
      observed: ["GET /a?n=1 (api-version: 1)", "GET /a?n=1 (api-version: 2)"],
    },
  );
});

test("a path value cannot pass for another with a query", () => {
  const ask = replaying(exchange("GET /items/1?a=b"));
  expect(ask(`GET /items/${encodeURIComponent('1\n[["a","b"]]\n')}`).basis).toBe("unobserved");
});

test("a redirect from before the login is not served, but one that ends a job is", () => {
  const ask = replaying(...[302, 202, 303].map((status) => exchange("GET /job", { status })));
  expect([ask("GET /job").status, ask("GET /job").status]).toEqual([202, 303]);
});

test("a time that was always the present may be any later one, but not an earlier one", () => {
  const ask = replaying(exchange("GET /load?time=1700000000", { started_at: 1_700_000_000_000 }));
  expect(["1800000000", "1600000000", "yesterday"].map((time) => ask(`GET /load?time=${time}`).basis)).toEqual([
    "recorded",
    "unobserved",
    "unobserved",
  ]);
});
