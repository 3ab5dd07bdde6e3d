// Checks the OpenAPI output for each recording in a folder, with no rules and with all of them: the document must
// pass an independent validator, and the JSON bodies, read here straight from the file, must fit its schemas.
//
//   node acceptance/corpus/openapi.mjs <corpus folder>
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";

const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));
const validator = new Validator();
const ajv = new Ajv({ allowUnionTypes: true, allowMatchingProperties: true });

function manifest(file, rules, format) {
  const args = [MAIN, "manifest", file, "--rules", rules, "--format", format];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${file}: ${stderr}${stdout}`);
  return JSON.parse(stdout);
}

function operationsByTool(document) {
  const operations = Object.values(document.paths).flatMap(({ "x-oai-additionalOperations": others, ...item }) =>
    Object.values({ ...item, ...others }),
  );
  const namesOf = (operation) => operation["x-charade-tools"]?.map(({ name }) => name) ?? [operation.operationId];
  return new Map(operations.flatMap((operation) => namesOf(operation).map((name) => [name, operation])));
}

/** The body as a JSON object or array, or `undefined`. Polly saves a binary body as a JSON list of hex chunks. */
function jsonBody({ text, encoding, _isBinary } = {}) {
  if (_isBinary) return undefined;
  try {
    const value = JSON.parse(encoding === "base64" ? Buffer.from(text, "base64") : text);
    return typeof value === "object" ? value : undefined;
  } catch {
    return undefined;
  }
}

/** One item for each recorded JSON body: its problem, or `null`. */
function checkBodies(document, tools, entries) {
  const operations = operationsByTool(document);
  return tools.flatMap(({ name, record_ordinals }) => {
    const operation = operations.get(name);
    if (!operation) return [`${name} has no operation`];
    return record_ordinals.flatMap((ordinal) => {
      const { request, response } = entries[ordinal];
      // A body saved with a 304 is the browser's copy of an earlier 200.
      const status = response.status === 304 ? 200 : response.status;
      const bodies = [
        ["request", jsonBody(request.postData), operation.requestBody],
        ["response", jsonBody(response.content), operation.responses[status]],
      ];
      return bodies
        .filter(([, body]) => body !== undefined)
        .map(([side, body, described]) => {
          const fits = ([type, { schema }]) =>
            schema && ajv.validate(schema, /ndjson|jsonl/.test(type) ? [body] : body);
          return Object.entries(described?.content ?? {}).some(fits)
            ? null
            : `${side} ${ordinal} fits no schema of ${name}`;
        });
    });
  });
}

const [folder] = process.argv.slice(2);
const files = folder ? readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".har.gz")) : [];
if (files.length === 0) throw new Error("Give a folder that holds .har.gz files.");

const totals = { documents: 0, bodies: 0, problems: 0 };
for (const name of files.sort()) {
  const file = join(folder, name);
  const { entries } = JSON.parse(new TextDecoder().decode(gunzipSync(readFileSync(file)))).log;
  for (const rules of ["none", "all"]) {
    const document = manifest(file, rules, "openapi");
    const bodies = checkBodies(document, manifest(file, rules, "json").result.tools, entries);
    const { valid, errors } = await validator.validate(document);
    const problems = [...(valid ? [] : [JSON.stringify(errors)]), ...bodies.filter(Boolean)];
    for (const problem of problems) console.log(`${name} (rules: ${rules}): ${problem}`);
    totals.documents++;
    totals.bodies += bodies.length;
    totals.problems += problems.length;
  }
}
console.log(`${totals.documents} documents, ${totals.bodies} bodies, ${totals.problems} problems`);
process.exitCode = totals.problems > 0 ? 1 : 0;
