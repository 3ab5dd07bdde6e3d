import { isJsonArray, member, parseJson } from "@charade/domain";

/** What apps put before JSON so that another site cannot run it as a script, and a byte order mark. */
const GUARD =
  /^\ufeff?(?:\)\]\}'?,?|for ?\(;;\);|while ?\((?:1|true)\);|\{\} ?&&|throw [^;\n]{1,40};)?\s*(?=[[{"\d-]|true|false|null)/;
const JSON_START = /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[[\]{"\d-]|true|false|null|$))/;
const SOURCE_MAP_VERSION = /"version"\s*:\s*3\b/;

export function withoutGuard(text: string): string {
  if (text.startsWith('{"') || text.startsWith("[")) return text;
  const guard = GUARD.exec(text)?.[0] ?? "";
  return guard.trim() === "" && !guard.startsWith("\ufeff") ? text : text.slice(guard.length);
}

export const startsLikeJson = (head: string): boolean => JSON_START.test(withoutGuard(head));

function parses(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** An object, an array, or one of them on each line. A bare `42` is not plainly JSON. */
export function isJsonText(text: string): boolean {
  const json = withoutGuard(text);
  return JSON_START.test(json) && (parses(json) || json.split("\n").every((line) => !line.trim() || parses(line)));
}

export function isSourceMap(json: string): boolean {
  if (!SOURCE_MAP_VERSION.test(json.slice(0, 64))) return false;
  const map = parseJson(json);
  return typeof member(map, "mappings") === "string" && isJsonArray(member(map, "sources"));
}
