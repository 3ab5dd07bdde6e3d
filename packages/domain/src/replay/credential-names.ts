import { parseQuery } from "../capture/url-text.ts";
import { isCredentialName, isPlaceholder } from "../credentials/index.ts";
import type { Call } from "./call.ts";
import { bodyOf } from "./request-key.ts";
import { jsonIn } from "./without-credentials.ts";

const NAMES_AN_ITEM = /(?:id|key)$/i;

/** Up to two distinct values of each kind: enough to tell none, one and several apart. */
interface Sent {
  readonly removed: Set<unknown>;
  readonly kept: Set<unknown>;
}

function* namedValues(call: Call): Generator<readonly [string, unknown]> {
  const { value = null, fields = [] } = call.body ? bodyOf(call) : {};
  const pending: (readonly [string, unknown])[] = [["", value], ...fields];
  for (const [name, text] of parseQuery(call.query)) pending.push([name, jsonIn(text) ?? text]);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [name, sent] = next;
    if (Array.isArray(sent)) for (const item of sent) pending.push([name, item]);
    else if (typeof sent === "object") for (const entry of Object.entries(sent ?? {})) pending.push(entry);
    else if (sent !== "") yield next;
  }
}

/**
 * What redaction did outranks a name's spelling. `token=USD` was kept, so it selects data; `sig` was always removed,
 * so it does not. Several removed values under a name like `session_id` still tell items apart.
 */
export function learnCredentialNames(calls: Iterable<Call>): (name: string) => boolean {
  const sentAs = new Map<string, Sent>();
  for (const call of calls) {
    if (call.query === "" && !call.body) continue;
    for (const [name, value] of namedValues(call)) {
      const sent = sentAs.get(name) ?? { removed: new Set(), kept: new Set() };
      const values = isPlaceholder(value) ? sent.removed : sent.kept;
      if (values.size < 2) values.add(value);
      sentAs.set(name, sent);
    }
  }
  const isCredential = (name: string, { removed, kept }: Sent): boolean =>
    removed.size > 0 &&
    (isCredentialName(name) ? kept.size < 2 : kept.size === 0 && (removed.size < 2 || !NAMES_AN_ITEM.test(name)));
  const verdicts = new Map(Array.from(sentAs, ([name, sent]) => [name, isCredential(name, sent)]));
  return (name) => verdicts.get(name) ?? isCredentialName(name);
}
