import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { MIB } from "./limits.ts";
import { decoded, entry, headers, ITEMS } from "./testing/har-files.ts";

const base64 = (bytes) => ({ text: Buffer.from(bytes).toString("base64"), encoding: "base64" });
const chunks = (bytes, spelling) =>
  JSON.stringify([bytes.subarray(0, 20), bytes.subarray(20)].map((chunk) => chunk.toString(spelling)));
const packed = { headers: headers({ "Content-Encoding": "gzip" }) };
const at = (path) => ({ url: `https://app.example${path}` });
const LONG = JSON.stringify(Array.from({ length: 400 }, (_, id) => ({ id, name: `é"\\${id}` })));

describe.each([
  ["a short body", ITEMS],
  ["a long body", LONG],
])("%s decodes to what the app sent", (_name, json) => {
  const WRITTEN = {
    "as it is, under a stale Content-Encoding": { text: json },
    "in base64": base64(json),
    "in base64 with line breaks": { ...base64(json), text: base64(json).text.replace(/.{76}/g, "$&\r\n") },
    "wrongly labelled base64": { text: json, encoding: "base64" },
    gzipped: base64(gzipSync(json)),
    "gzipped twice": base64(gzipSync(gzipSync(json))),
    "gzipped, a character for each byte": { text: gzipSync(json).toString("latin1") },
    deflated: base64(deflateSync(json)),
    "deflated with no wrapper": base64(deflateRawSync(json)),
    "in brotli": base64(brotliCompressSync(json)),
    "in hex chunks": { text: chunks(gzipSync(json), "hex"), _isBinary: true },
    "in unmarked hex chunks": { text: chunks(gzipSync(json), "hex") },
    "in base64 chunks": { text: chunks(brotliCompressSync(json), "base64"), encoding: "base64" },
    "in UTF-16": base64(Buffer.from(`\ufeff${json}`, "utf16le")),
    ...Object.fromEntries(
      [")]}'\n", ")]}',\n", "for (;;);", "while(1);", "{}&&", "\ufeff", "\ufeff)]}'\n"].map((guard) => [
        `after ${JSON.stringify(guard)}`,
        { text: guard + json },
      ]),
    ),
  };

  test.each(Object.entries(WRITTEN))("%s, under any label", async (_how, content) => {
    for (const mimeType of [
      "application/json",
      "text/plain",
      "text/html",
      "text/javascript",
      "application/octet-stream",
      "",
    ]) {
      const exchange = await decoded(entry({ ...content, mimeType }, {}, packed));
      expect({ mimeType, ...exchange }).toMatchObject({ mimeType, answer: "json", response_body: json });
    }
  });
});

test("base64 with no label is decoded under a JSON type, and noted", async () => {
  expect(await decoded(entry({ text: base64(ITEMS).text }))).toMatchObject({
    response_body: ITEMS,
    limitations: expect.stringContaining("label is wrong"),
  });
});

test.each([
  ["windows-1252", [0x80, 0xe9], "€é"],
  ["Shift_JIS", [0x93, 0xfa], "日"],
  ["no-such-charset", [0xc3, 0xa9], "é"],
])("bytes are read in their charset, %s", async (charset, bytes, text) => {
  const content = { ...base64([0x5b, 0x22, ...bytes, 0x22, 0x5d]), mimeType: `application/json; charset=${charset}` };
  expect((await decoded(entry(content))).response_body).toBe(`["${text}"]`);
});

test("no JSON answer is mistaken for an encoding of another", async () => {
  const lookalike = fc.oneof(fc.array(fc.base64String()), fc.array(fc.stringMatching(/^[\da-f]{8}$/)), fc.nat());
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.jsonValue(), lookalike),
      fc.constantFrom(undefined, "base64"),
      async (value, encoding) => {
        const text = JSON.stringify(value);
        expect((await decoded(entry({ text, encoding }, {}, packed))).response_body).toBe(text);
      },
    ),
  );
});

test("bytes that are not text survive exactly", async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ minLength: 8, maxLength: 64 }), async (rest) => {
      const content = { ...base64([0x08, ...rest]), mimeType: "application/x-protobuf" };
      const expected = { answer: "other", response_encoding: "base64", response_body: content.text };
      expect(await decoded(entry(content, {}, packed))).toMatchObject(expected);
    }),
  );
});

test("a download that is a gzip file stays one", async () => {
  const content = { ...base64(gzipSync(ITEMS)), mimeType: "application/gzip" };
  expect(await decoded(entry(content))).toMatchObject({ answer: "other", response_body: content.text });
});

const SOURCE_MAP = '{"version":3,"sources":["a.ts"],"mappings":"AAAA"}';

test.each([
  ["json", "/api/events", "application/x-ndjson", '{"id":1}\n{"id":2}\n'],
  ["json", "/api/events", "text/plain", '{"id":1}\n{"id":2}\n'],
  ["json", "/api/places.map", "application/json", '{"version":3}'],
  ["json", "/api/error", "application/problem+json", "not JSON at all"],
  ["other", "/api/count", "text/plain", "42"],
  ["other", "/api/log", "text/plain", "[1] started"],
  ["other", "/raw/main.js", "text/plain", "void 0"],
])("%s: %s as %j holding %j", async (answer, path, mimeType, text) => {
  expect(await decoded(entry({ mimeType, text }, at(path)))).toMatchObject({ answer, response_body: text });
});

test.each([
  ["/", "text/html", "<p>Shop"],
  ["/", "", "<!DOCTYPE html>"],
  ["/main", "text/javascript", "[1,2].map(alert)"],
  ["/main", "text/css", '[type="text"]{margin:0}'],
  ["/logo", "image/svg+xml", "<svg/>"],
  ["/a.woff2", "application/octet-stream", "wOF2"],
  ["/main.js.map", "application/json", undefined],
  ["/maps/7", "application/json", SOURCE_MAP],
  ["/maps/7", "text/plain", `)]}'\n${SOURCE_MAP}`],
])("%s as %j holding %j is an asset, with no body kept", async (path, mimeType, text) => {
  expect(await decoded(entry({ mimeType, text }, at(path)))).toMatchObject({ answer: "asset", response_body: null });
});

test.each([
  [true, 204, { size: -1 }],
  [true, 200, { text: "" }],
  [true, 200, { size: 0 }],
  [true, 0, { size: -1 }],
  [false, 200, { size: -1 }],
  [false, 200, { size: 90 }],
  [false, 200, { size: 0, text: "OK" }],
])("bodiless is %s for status %d with %j", async (bodiless, status, content) => {
  expect(await decoded(entry({}, {}, { status, content }))).toMatchObject({ bodiless, answer: "other" });
});

test.each([
  ["left it out", { size: 640, text: undefined }],
  ["left it out", { size: 640, text: "" }],
  ["cut it short", { text: '{"items":[{"na' }],
  ["cut it short", { size: 640, text: '{"items":[{"id":1}' }],
  ["past the size limit", { text: `[${" ".repeat(64 * MIB)}]` }],
  ["cannot be decoded", base64(gzipSync(LONG).subarray(0, 200))],
  ["past the size limit", base64(gzipSync(`[${" ".repeat(17 * MIB)}]`))],
])("a JSON answer that is not whole is never passed on: %s", async (why, content) => {
  expect(await decoded(entry(content))).toMatchObject({
    answer: "json",
    response_body: null,
    limitations: expect.stringContaining(why),
  });
});
