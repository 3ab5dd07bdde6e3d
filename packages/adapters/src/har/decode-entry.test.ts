import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { decoded, entry, harText, headers, ITEMS, readHar, saved } from "./testing/har-files.ts";

const FORM = "application/x-www-form-urlencoded";
const posting = (postData, sent = {}) => entry({}, { method: "POST", postData, headers: headers(sent) });

test("a request line has one spelling", async () => {
  const request = { method: "get", url: "HTTPS://ann:pw@App.Example:443/a/../%69tems;s=1/café?q=100%&b='é'#top?x" };
  const recorded = {
    ...entry({ mimeType: "x-unknown" }, request),
    startedDateTime: "1970-01-01T01:00:02+01:00",
    time: 1.5,
  };
  recorded.response.headers = headers({ "Content-Type": "Application/JSON; charset=utf-8" });
  const { line, userinfo } = await decoded(recorded);
  expect(userinfo).toBe("ann:pw");
  expect(line).toEqual({
    ordinal: 0,
    method: "GET",
    origin: "https://app.example",
    path: "/items/caf%C3%A9",
    query: "q=100%&b='é'",
    status: 200,
    content_type: "application/json",
    answer: "json",
    bodiless: false,
    request_type: null,
    started_at: 2000,
    duration_ms: 1.5,
  });
});

test("a query that is only in queryString is used", async () => {
  expect((await decoded(entry({}, { queryString: headers({ q: "a b", page: 2 }) }))).query).toBe("q=a%20b&page=2");
});

test("mistyped values are read for what they mean", async () => {
  const request = { headers: headers({ "X-Page": 2, "X-Tags": ["a", "b"], "X-None": null }), cookies: { Sid: "1" } };
  const recorded = {
    ...entry({}, request, { status: "201", headers: { ETag: "v1" } }),
    time: "12",
    startedDateTime: "1970-01-01T00:00:01",
  };
  expect(await decoded(recorded)).toMatchObject({
    status: 201,
    duration_ms: 12,
    started_at: 1000,
    request_headers: [...headers({ "x-page": "2", "x-tags": "a" }), ...headers({ "x-tags": "b", "x-none": "" })],
    response_headers: headers({ etag: "v1" }),
    cookies: headers({ Sid: "1" }),
  });
});

test.each([
  ["its text before its params", { mimeType: FORM, text: "a=b+c", params: headers({ a: "b+c" }) }, "a=b+c"],
  ["params alone", { mimeType: FORM, text: "", params: headers({ a: "b&c", "d e": 1 }) }, "a=b%26c&d%20e=1"],
  ["JSON split as a form", { mimeType: "application/json", params: headers({ '{"a":"b': 'c"}' }) }, '{"a":"b=c"}'],
  [
    "gzip in base64",
    { mimeType: "application/json", text: gzipSync(ITEMS).toString("base64"), encoding: "base64" },
    ITEMS,
  ],
  ["a long text", { mimeType: "text/plain", text: "a ".repeat(5000) }, "a ".repeat(5000)],
  ["null", null, null],
  [
    "multipart params",
    {
      mimeType: "multipart/form-data; boundary=cut",
      params: [
        { name: 'a"', value: "1" },
        { name: "photo", fileName: "a.png", contentType: "image/png" },
      ],
    },
    '--cut\r\nContent-Disposition: form-data; name="a%22"\r\n\r\n1\r\n' +
      '--cut\r\nContent-Disposition: form-data; name="photo"; filename="a.png"\r\nContent-Type: image/png\r\n\r\n\r\n--cut--\r\n',
  ],
])("a request body is rebuilt from %s", async (_from, postData, request_body) => {
  expect(await decoded(posting(postData))).toMatchObject({ request_body, response_body: ITEMS });
});

test("the Content-Type header outranks postData's label", async () => {
  const recorded = posting({ mimeType: "text/plain", text: "{}" }, { "Content-Type": "application/json" });
  expect((await decoded(recorded)).request_type).toBe("application/json");
});

test("a form that a page answers keeps its body, where a password may be", async () => {
  const recorded = entry(
    { mimeType: "text/html", text: "<p>" },
    { method: "POST", postData: { mimeType: FORM, text: "pw=1" } },
  );
  expect(await decoded(recorded)).toMatchObject({ answer: "asset", request_body: "pw=1", response_body: null });
});

test("a CORS preflight is no JSON answer, whatever its label", async () => {
  const request = { method: "OPTIONS", headers: headers({ "Access-Control-Request-Method": "POST" }) };
  expect((await decoded(entry({ text: "" }, request))).answer).toBe("other");
});

test("custom fields and long strings around the body change nothing", async () => {
  const long = JSON.stringify({ text: "é\\".repeat(3000) });
  const recorded = { _initiator: { stack: [long + long] }, _id: "a", ...entry({ text: long }), _frames: [{}] };
  expect((await decoded(recorded)).response_body).toBe(long);
  expect((await decoded({ ...recorded, comment: long + long })).response_body).toBe(long);
});

test("odd entries are skipped or repaired, keep their ordinals, and are named in a few short limitations", async () => {
  const odd = [
    null,
    entry({}, { url: "https://" }),
    entry({}, { url: "data:application/json,{}" }),
    entry({}, { method: "CONNECT", url: "app.example:443" }),
    { request: entry().request },
    entry({ text: '["BAD ESCAPE"]' }),
    entry({ text: '["LATIN"]' }),
  ];
  const text = harText([...odd, ...Array(500).fill(entry({}, { url: "wss://app.example" })), entry({ text: "{}" })]);
  const bytes = Buffer.from(text.replace("BAD ESCAPE", "\\x"));
  bytes[bytes.indexOf("LATIN")] = 0xe9;
  const { exchanges, totalRecords, limitations } = await readHar(saved(bytes));
  expect(totalRecords).toBe(508);
  expect(exchanges.map(({ line, response_body }) => [line.ordinal, response_body])).toEqual([
    [4, null],
    [6, '["\ufffdATIN"]'],
    [507, "{}"],
  ]);
  expect(limitations).toEqual([
    "2 records (ordinals 0, 1) were skipped, because the entry has no usable method and URL.",
    "501 records (ordinals 2, 7, 8, 9, 10, 11, 12, 13, 14, 15 and 491 more) were skipped, because the URL is not HTTP(S).",
    "1 record (ordinal 3) was skipped, because a CONNECT tunnel is no call to the app.",
    "1 record (ordinal 4) was kept with status 0, because no answer was recorded.",
    "1 record (ordinal 5) was skipped, because the entry is not valid JSON.",
    "1 record (ordinal 6) was kept with U+FFFD in place of bytes that are not UTF-8.",
  ]);
});

test("no value in any field sinks the file", async () => {
  const some = (...names) =>
    fc.record(Object.fromEntries(names.map((name) => [name, fc.jsonValue({ maxDepth: 2 })])), { requiredKeys: [] });
  const content = some("mimeType", "text", "encoding", "size", "params", "_file", "_isBinary");
  const request = some("method", "url", "headers", "cookies", "queryString", "postData");
  const response = some("status", "headers", "cookies", "content");
  await fc.assert(
    fc.asyncProperty(
      content,
      request,
      response,
      some("time", "startedDateTime"),
      async (body, sent, received, rest) => {
        const odd = { ...entry(body, { postData: body, ...sent }, received), ...rest };
        const { exchanges } = await readHar(saved(harText([odd, entry()])));
        expect(exchanges.at(-1)).toMatchObject({ line: { ordinal: 1 }, response_body: ITEMS });
      },
    ),
  );
});
