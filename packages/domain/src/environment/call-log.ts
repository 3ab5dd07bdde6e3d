import { parseQuery } from "../capture/url-text.ts";
import type { Json, JsonObject } from "../json/json.ts";
import type { Answer, Basis, Incidentals, RoutedCall } from "../replay/call.ts";
import { bodyOf, withoutCredentials } from "../replay/request-key.ts";
import { valuesByName } from "./tool-request.ts";

export const MOST_LOGGED_CALLS = 1000;
const MOST_LOGGED_CHARACTERS = 128 * 1024;
const LONGEST_LOGGED_BODY = 16 * 1024;

interface Entry {
  readonly tool: string | null;
  readonly method: string;
  readonly path: string;
  readonly query: string;
  readonly label: string;
  /** `undefined` where it was too long to keep. */
  readonly body: string | null | undefined;
  readonly status: number;
  readonly basis: Basis;
}

/** An episode's latest calls. Logging is cheap; the work of presenting them waits for a reader. */
export interface CallLog {
  note(call: RoutedCall, answer: Answer): void;
  read(): JsonObject;
}

const sizeOf = ({ path, query, label, body }: Entry): number =>
  path.length + query.length + label.length + (body?.length ?? 0);

function fieldsObject(fields: Iterable<readonly [string, unknown]>): Json {
  const texts = Array.from(fields, ([name, value]) => [name, typeof value === "string" ? value : null] as const);
  return Object.fromEntries(
    Array.from(valuesByName(texts), ([name, values]) => [name, values.length > 1 ? values : (values[0] ?? null)]),
  );
}

/** Callers may send their real credentials, and a grader has no business seeing them. */
function present({ label, query, body, ...entry }: Entry, incidentals: Incidentals): JsonObject {
  const { value = body ?? null, fields } = bodyOf({ headers: { "content-type": label }, body: body ?? null });
  const sent = withoutCredentials(fields ? fieldsObject(fields) : value, incidentals);
  return {
    ...entry,
    query: withoutCredentials(fieldsObject(parseQuery(query)), incidentals) ?? null,
    ...(body === undefined || sent === undefined ? { body_omitted: true } : { body: sent }),
  };
}

export function createCallLog(incidentals: Incidentals): CallLog {
  const entries: Entry[] = [];
  let [characters, dropped] = [0, 0];
  return {
    note({ tool, method, path, query, headers, body }, { status, basis }) {
      const kept = body !== null && body.length > LONGEST_LOGGED_BODY ? undefined : body;
      const label = kept ? (headers["content-type"] ?? "") : "";
      const entry = { tool: tool?.name ?? null, method, path, query, label, body: kept, status, basis };
      entries.push(entry);
      characters += sizeOf(entry);
      for (; entries.length > MOST_LOGGED_CALLS || characters > MOST_LOGGED_CHARACTERS; dropped++) {
        characters -= sizeOf(entries.shift() as Entry);
      }
    },
    read: () => ({ calls: entries.map((entry) => present(entry, incidentals)), calls_dropped: dropped }),
  };
}
