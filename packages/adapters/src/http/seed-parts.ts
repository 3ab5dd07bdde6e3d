import { readFileSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { fileURLToPath } from "node:url";
import {
  CharadeError,
  isJsonArray,
  isJsonObject,
  type Json,
  type JsonObject,
  member,
  parseJson,
} from "@charade/domain";

const LARGEST_SEED_FILE = 64 * 2 ** 20;

const badPart = (problem: string): CharadeError => new CharadeError("invalid_request", "parts", problem);

/** Every failure reads the same, so that a caller learns nothing of the files outside the folder. */
function readSeedFile(uri: string, seedFolder: string | undefined): string {
  if (seedFolder === undefined)
    throw badPart("This server reads no files. Send the bytes, or serve with --seed-folder.");
  const unreadable = badPart("A file's uri must name a file of at most 64 MiB in the seed folder, as file:///….");
  try {
    const path = realpathSync(fileURLToPath(uri));
    const stats = statSync(path);
    const isSeed = path.startsWith(realpathSync(seedFolder) + sep) && stats.isFile() && stats.size <= LARGEST_SEED_FILE;
    if (isSeed) return readFileSync(path, "utf8");
  } catch {
    throw unreadable;
  }
  throw unreadable;
}

function documentOf(part: Json, seedFolder: string | undefined): Json | undefined {
  const [kind, text, file] = ["kind", "text", "file"].map((key) => member(part, key));
  const [bytes, uri] = [member(file, "bytes"), member(file, "uri")];
  if (kind === "data") return member(part, "data");
  if (kind === "text" && typeof text === "string") return parseJson(text);
  if (kind === "file" && typeof bytes === "string") return parseJson(Buffer.from(bytes, "base64").toString());
  return kind === "file" && typeof uri === "string" ? parseJson(readSeedFile(uri, seedFolder)) : undefined;
}

/** The JSON object that each of `data/add`'s parts holds. */
export function seedDocuments(parts: Json | undefined, seedFolder: string | undefined): JsonObject[] {
  if (!isJsonArray(parts) || parts.length === 0) throw badPart("params.parts must list at least one part.");
  return parts.map((part, index) => {
    const document = documentOf(part, seedFolder);
    if (isJsonObject(document)) return document;
    throw badPart(`Part ${index} must be of kind data, text or file, and hold a JSON object.`);
  });
}
