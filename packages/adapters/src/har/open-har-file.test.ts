import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate/browser";
import { MIB } from "./limits.ts";
import { openHarFile } from "./open-har-file.ts";
import { entry, harText, ITEMS, quietJob, readHar, saved } from "./testing/har-files.ts";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const zipped = (files, level = 6) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), { level });
const attached = (name, mimeType = "application/json") => entry({ text: undefined, _file: name, mimeType });
const bodiesOf = ({ exchanges }) => exchanges.map((exchange) => exchange.response_body);

const FORMS = {
  plain: (text) => Buffer.from(text),
  "UTF-8 with a BOM": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16LE": utf16,
  "UTF-16BE": (text) => utf16(text).swap16(),
  gzip: (text) => gzipSync(text),
  "gzip without compression": (text) => gzipSync(text, { level: 0 }),
  "gzip of UTF-16": (text) => gzipSync(utf16(text)),
  "gzip in two members": (text) => Buffer.concat([gzipSync(text.slice(0, 30)), gzipSync(text.slice(30))]),
  zip: (text) => zipped({ "har.har": text }),
  "zip without compression": (text) => zipped({ "har.har": text }, 0),
  "zip of a folder, from macOS": (text) => zipped({ "a/b.har": text, "__MACOSX/a/._b.har": "", "../odd": "" }),
};

describe.each(Object.entries(FORMS))("a HAR saved as %s", (_name, save) => {
  // Several chunks long, with characters of every width on their boundaries.
  const bodies = Array.from({ length: 300 }, (_, id) =>
    JSON.stringify({ id, text: `é☕😀${sha256(`${id}`)}`.repeat(id) }),
  );
  const bytes = save(harText(bodies.map((text) => entry({ text }))));

  test("gives its bodies and its digest, and any of its records again", async () => {
    const file = await openHarFile(saved(bytes));
    const found = [];
    const progress = [];
    const job = { checkpoint: async (step) => void progress.push(step) };
    const result = await file.scan((exchange) => found.push(exchange.response_body), job);
    expect(result).toEqual({ sha256: sha256(bytes), totalRecords: 300, limitations: [] });
    expect(found).toEqual(bodies);
    expect(progress.length).toBeGreaterThan(2);
    expect(progress.at(-1).done / progress.at(-1).total).toBeCloseTo(1, 1);
    for (const ordinals of [[0, 150, 299], [298]]) {
      expect(bodiesOf({ exchanges: [...file.reread(ordinals)] })).toEqual(ordinals.map((ordinal) => bodies[ordinal]));
    }
    file.close();
  });

  test("is refused when it is cut off", async () => {
    await expect(readHar(saved(bytes.subarray(0, 3000)))).rejects.toMatchObject({
      code: "invalid_capture",
      message: expect.stringContaining("cut off"),
    });
  });
});

test("both passes agree on a gzip file, wherever its members end", async () => {
  const bytes = Buffer.from(harText(Array.from({ length: 400 }, () => entry())));
  // Around the end of the first piece that is read, where a member's trailer or the next header is split.
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 32_720, max: 32_770 }), async (cut) => {
      const members = [gzipSync(bytes.subarray(0, cut), { level: 0 }), gzipSync(bytes.subarray(cut))];
      expect((await readHar(saved(Buffer.concat(members)))).totalRecords).toBe(400);
    }),
    { numRuns: 40 },
  );
});

describe("a large file, which is hashed on another thread", () => {
  const text = harText([entry({ mimeType: "image/png", text: "A".repeat(17 * MIB) }), entry()]);

  test("has the same digest", async () => {
    expect((await readHar(saved(text))).sha256).toBe(sha256(text));
  });

  test("can be cancelled", async () => {
    const file = await openHarFile(saved(text));
    const job = { checkpoint: () => Promise.reject(new Error("cancelled")) };
    await expect(file.scan(() => {}, job)).rejects.toThrow("cancelled");
    file.close();
  });
});

describe("attached bodies", () => {
  const post = entry({}, { method: "POST", postData: { mimeType: "application/json", text: "", _file: "sent.json" } });
  const har = harText([
    attached("b/a.json"),
    attached("b/a.json", "text/html; charset=iso-8859-1"),
    attached("page", "text/html"),
    post,
  ]);
  const files = { "b/a.json": ITEMS, page: "<p>".repeat(900), "sent.json": '{"name":"shelf"}' };

  test.each([
    ["beside the HAR", () => saved(har, files)],
    ["in its zip", () => saved(zipped({ "har.har": har, ...files }))],
  ])("are read from %s", async (_place, save) => {
    const read = await readHar(save());
    expect(bodiesOf(read)).toEqual([ITEMS, ITEMS, null, ITEMS]);
    expect(read.exchanges[3].request_body).toBe('{"name":"shelf"}');
    expect(read.limitations).toEqual([]);
  });

  test("are never read from outside the folder, through a link, or from a hidden file", async () => {
    const path = saved("", { "../outside.json": ITEMS, ".env": ITEMS, "folder/a.json": ITEMS });
    const folder = dirname(path);
    symlinkSync("../outside.json", join(folder, "link.json"));
    symlinkSync("..", join(folder, "up"));
    const outside = ["../outside.json", join(folder, "../outside.json"), "link.json", "up/outside.json"];
    const names = [...outside, ".env", "folder", "missing.json", "a\0b"];
    writeFileSync(path, harText(names.map((name) => attached(name))));
    const read = await readHar(path);
    expect(bodiesOf(read)).toEqual(names.map(() => null));
    expect(read.limitations).toEqual([expect.stringMatching(/^8 records .*_file is missing/)]);
  });

  test("make a bodiless answer when they are empty, and not when they are missing", async () => {
    const har = harText([attached("empty", "text/html"), attached("missing"), attached("a.json")]);
    const { exchanges } = await readHar(saved(har, { empty: "", "a.json": ITEMS }));
    expect(exchanges.map(({ line }) => line.bodiless)).toEqual([true, false, false]);
  });

  test("of a zip are never read from the disk", async () => {
    const path = saved(zipped({ "har.har": harText([attached("a.json")]) }), { "a.json": ITEMS });
    expect(bodiesOf(await readHar(path))).toEqual([null]);
  });
});

test.each(["session.har", "a.json"])("a change to %s between the passes is refused", async (name) => {
  const path = saved(harText([attached("a.json")]), { "a.json": ITEMS });
  const file = await openHarFile(path);
  await file.scan(() => {}, quietJob);
  appendFileSync(join(dirname(path), name), " ");
  expect(() => [...file.reread([0])]).toThrow(expect.objectContaining({ reason: "file_changed" }));
  file.close();
});

describe("refusals", () => {
  const corrupt = gzipSync(harText([entry()]), { level: 0 });
  corrupt.write("X", corrupt.indexOf("items"));

  test.each([
    ["an empty file", "", "invalid_capture", "empty"],
    ["a blank file", "\ufeff \r\n", "invalid_capture", "empty"],
    ["other JSON", '{"item":[]}', "invalid_capture", "not_har"],
    ["a zip with no HAR", zipped({ "a.txt": "" }), "invalid_capture", "not_har"],
    ["a zip with two", zipped({ "a.har": "", "b.har": "" }), "invalid_capture", "not_har"],
    ["a gzip with a wrong checksum", corrupt, "invalid_capture", "damaged_archive"],
    ["mitmproxy flows", "2231:9:websocket;0:~8:response;", "unsupported", "capture_format"],
    ["a SAZ archive", zipped({ "raw/01_c.txt": "GET /" }), "unsupported", "capture_format"],
    ["a qlog", '{"title":"","qlog_version":"0.3","traces":[]}', "unsupported", "capture_format"],
    ["a streamed qlog", '\x1e{"qlog_format":"JSON-SEQ"}\n', "unsupported", "capture_format"],
  ])("%s", async (_name, bytes, code, reason) => {
    await expect(readHar(saved(bytes))).rejects.toMatchObject({ code, reason });
  });

  test("a missing file, a directory and a pipe", async () => {
    const folder = dirname(saved(""));
    execFileSync("mkfifo", [join(folder, "pipe")]);
    await expect(openHarFile(join(folder, "none.har"))).rejects.toMatchObject({ code: "not_found" });
    await expect(openHarFile(folder)).rejects.toThrow("is a directory");
    await expect(openHarFile(join(folder, "pipe"))).rejects.toThrow("Save the recording to a file");
  });

  test("too many records", async () => {
    const path = saved(harText([entry(), entry(), entry()]));
    expect((await readHar(path, { records: 3 })).totalRecords).toBe(3);
    await expect(readHar(path, { records: 2 })).rejects.toMatchObject({ reason: "record_count" });
  });

  test.each(["gzip", "zip"])("a %s that unpacks far past its size", async (form) => {
    const path = saved(FORMS[form](harText([]) + " ".repeat(4 * MIB)));
    await expect(readHar(path, { unpackedFileBytes: MIB })).rejects.toMatchObject({
      code: "resource_constraint",
      reason: "unpacked_size",
    });
  });
});
