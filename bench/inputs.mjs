import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inBench, scratch } from "./measure.mjs";

/** Letters only, so that no rule takes the word for an identifier. */
const word = (index) => `x${[...String(index)].map((digit) => "ghijklmnop"[digit]).join("")}`;

const call = (path, answer, headers = []) => ({
  request: { method: "GET", url: `https://app.example${path}`, headers },
  response: { status: 200, content: { mimeType: "application/json", text: JSON.stringify(answer) } },
});

/** Each makes the nth entry of a file in which one thing grows with the count of entries. */
const GROWING = {
  routes: (index) => call(`/api/${word(index % 50)}/${word(index)}`, { id: index }),
  names: (index) => call(`/api/${"notification-preferences/".repeat(3)}${word(index)}`, { id: index }),
  credentials: (index, seed) => {
    const token = createHash("sha256").update(`${seed} ${index}`).digest("base64url");
    const headers = [{ name: "Authorization", value: `Bearer ${token}` }];
    return call(`/api/items/${index}`, { id: index, note: `Signed in with ${token}` }, headers);
  },
};

function writeGrowing(path, makeEntry, count, seed) {
  writeFileSync(path, '{"log":{"entries":[');
  for (let index = 0; index < count; index++) {
    appendFileSync(path, (index ? "," : "") + JSON.stringify(makeEntry(index, seed)));
  }
  appendFileSync(path, "]}}");
}

/** Gives the path of a HAR such as `api:20000`, and makes it on first use. */
export function inputFile(input, seed) {
  const [kind, count] = input.split(":");
  const path = join(scratch, `${kind}-${count}.har`);
  if (existsSync(path)) return path;
  if (Object.hasOwn(GROWING, kind)) writeGrowing(path, GROWING[kind], Number(count), seed);
  else execFileSync(process.execPath, [inBench("make-har.mjs"), kind, count, String(seed), path]);
  return path;
}
