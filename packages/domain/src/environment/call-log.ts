import { parseQuery, type QueryPair } from "../capture/url-text.ts";
import type { Json, JsonObject } from "../json/json.ts";
import { valuesByName } from "../lists/lists.ts";
import type { Tool } from "../manifest/manifest.ts";
import type { Answer, Basis, Incidentals, RoutedCall } from "../replay/call.ts";
import { bodyOf } from "../replay/request-key.ts";
import { pairsWithoutCredentials, pathWithoutCredentials, withoutCredentials } from "../replay/without-credentials.ts";
import type { Field } from "../signatures/text-fields.ts";

export const MOST_LOGGED_CALLS = 1000;
const MOST_LOGGED_CHARACTERS = 128 * 1024;
const LONGEST_LOGGED_TEXT = 16 * 1024;

interface Entry {
  readonly tool: Tool | null;
  readonly method: string;
  readonly path: string;
  readonly label: string;
  /** Each is `undefined` where it was too long to keep. */
  readonly query: string | undefined;
  readonly body: string | null | undefined;
  readonly status: number;
  readonly basis: Basis;
}

/** An episode's latest calls. Logging is cheap; the work of presenting them waits for a reader. */
interface CallLog {
  note(call: RoutedCall, answer: Answer): void;
  read(): JsonObject;
}

const sizeOf = ({ path, query, label, body }: Entry): number =>
  path.length + (query?.length ?? 0) + label.length + (body?.length ?? 0);

function fieldsObject(fields: readonly Field[], incidentals: Incidentals): Json {
  const texts = fields.map(([name, value]): QueryPair => [name, typeof value === "string" ? value : null]);
  const byName = valuesByName(pairsWithoutCredentials(texts, incidentals));
  return Object.fromEntries(
    Array.from(byName, ([name, values]) => [name, values.length > 1 ? values : (values[0] ?? null)]),
  );
}

/** Gives `undefined` for a body that may hide a credential: JSON or a form that cannot be read. */
function loggedBody({ label, body }: Entry, incidentals: Incidentals): Json | undefined {
  if (!body) return body;
  const { value, fields } = bodyOf({ headers: { "content-type": label }, body });
  if (fields) return fieldsObject(fields, incidentals);
  return value === undefined ? undefined : withoutCredentials(value, incidentals);
}

/** Callers may send their real credentials, and a grader has no business seeing them. */
function present(entry: Entry, incidentals: Incidentals): JsonObject {
  const { tool, method, path, query, status, basis } = entry;
  const body = loggedBody(entry, incidentals);
  return {
    tool: tool?.name ?? null,
    method,
    path: pathWithoutCredentials(path, tool),
    ...(query === undefined ? { query_omitted: true } : { query: fieldsObject(parseQuery(query), incidentals) }),
    ...(body === undefined ? { body_omitted: true } : { body }),
    status,
    basis,
  };
}

/** One huge call must not push all the others out of the log. */
const unlessLong = (text: string): string | undefined => (text.length > LONGEST_LOGGED_TEXT ? undefined : text);

export function createCallLog(incidentals: Incidentals): CallLog {
  const entries: Entry[] = [];
  let [characters, dropped] = [0, 0];
  return {
    note({ tool, method, path, query, headers, body }, { status, basis }) {
      const kept = body && unlessLong(body);
      const label = kept ? (headers["content-type"] ?? "") : "";
      const entry = {
        tool,
        method,
        path: unlessLong(path) ?? tool?.path_template ?? "",
        query: unlessLong(query),
        label,
        body: kept,
        status,
        basis,
      };
      entries.push(entry);
      characters += sizeOf(entry);
      for (; entries.length > MOST_LOGGED_CALLS || characters > MOST_LOGGED_CHARACTERS; dropped++) {
        characters -= sizeOf(entries.shift() as Entry);
      }
    },
    read: () => ({ calls: entries.map((entry) => present(entry, incidentals)), calls_dropped: dropped }),
  };
}
