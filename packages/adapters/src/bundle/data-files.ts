import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  CharadeError,
  canonicalJson,
  ENVIRONMENT_FORMAT_VERSION,
  type EnvironmentData,
  member,
  parseJson,
  stringifyJson,
} from "@charade/domain";
import { sha256 } from "../memory/sha256.ts";
import type { BundleFile } from "./bundle-file.ts";

/** States the data's format version and digest. */
export const LABEL_FILE = "charade.json";
/** The first line holds all but the exchanges, which follow one a line: no string has to hold a whole recording. */
export const DATA_FILE = "data.jsonl";

const LINE_FEED = 10;

const AGAIN = "Export the bundle again.";

function* linesOf({ exchanges, ...rest }: EnvironmentData): Generator<string> {
  yield `${stringifyJson(rest)}\n`;
  // A file and the store give a record's members in different orders.
  for (const exchange of exchanges) yield `${canonicalJson(exchange)}\n`;
}

/** To be written in this order: the label's digest is taken as the data goes by. */
export function dataFiles(data: EnvironmentData): BundleFile[] {
  const hash = createHash("sha256");
  function* hashedLines(): Generator<string> {
    for (const line of linesOf(data)) {
      hash.update(line);
      yield line;
    }
  }
  function* label(): Generator<string> {
    yield `${stringifyJson({ format_version: data.format_version, data_sha256: hash.digest("hex") }, 2)}\n`;
  }
  return [
    { path: DATA_FILE, content: hashedLines() },
    { path: LABEL_FILE, content: label() },
  ];
}

function readPart(folder: string, name: string): Buffer {
  try {
    return readFileSync(join(folder, name));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "ENOENT") {
      throw new CharadeError("not_found", "bundle_incomplete", `${join(folder, name)} is missing. ${AGAIN}`, { cause });
    }
    const message = `Cannot read ${join(folder, name)} (${code}). Check the file and its permissions.`;
    throw new CharadeError("storage_failure", "bundle_unreadable", message, { cause });
  }
}

/** Each ends in a plain line feed, whatever a checkout on Windows made of it. */
function* linesIn(bytes: Buffer): Generator<string> {
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
    yield `${bytes.toString("utf8", start, end).trimEnd()}\n`;
    start = end;
  }
}

const damaged = (folder: string, name: string): CharadeError =>
  new CharadeError("invalid_capture", "bundle_damaged", `${join(folder, name)} is damaged or was edited. ${AGAIN}`);

function assertFormat(version: unknown, folder: string): void {
  if (version === ENVIRONMENT_FORMAT_VERSION) return;
  if (typeof version !== "number" || version < ENVIRONMENT_FORMAT_VERSION) throw damaged(folder, LABEL_FILE);
  const message = `The bundle has format ${version}, and this Charade reads ${ENVIRONMENT_FORMAT_VERSION}. Upgrade Charade.`;
  throw new CharadeError("unsupported", "bundle_newer", message);
}

/** The digest stands for a check of the data's shape: only what `export` wrote passes. */
export function readDataFiles(folder: string): EnvironmentData {
  const label = parseJson(readPart(folder, LABEL_FILE).toString());
  assertFormat(member(label, "format_version"), folder);
  const bytes = readPart(folder, DATA_FILE);
  if (sha256(linesIn(bytes)) !== member(label, "data_sha256")) throw damaged(folder, DATA_FILE);
  const [rest, ...exchanges] = Array.from(linesIn(bytes), parseJson);
  return { ...(rest as object), exchanges } as unknown as EnvironmentData;
}
