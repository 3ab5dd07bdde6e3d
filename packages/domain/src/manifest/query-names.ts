import type { Budget } from "../capture/budget.ts";
import type { RequestLine } from "../capture/exchange.ts";
import { parseQuery, type QueryPair } from "../capture/url-text.ts";
import { compareText } from "../json/json.ts";
import { isName } from "../operations/is-name.ts";
import { keptTextBytes } from "../routes/route-costs.ts";

/** `pretty`, `dry-run` or `includeDrafts`: up to three words, and no digit. */
const FLAG = /^_?[a-z]{1,16}(?:[_-][a-z]{1,16}|[A-Z][a-z]{1,15}){0,2}$/;

/** Text with no `=` is as likely a cache buster or a token as a flag. So is base64, whose padding looks like one. */
const hasName = ([name, value]: QueryPair): boolean =>
  (value === null || value === "=" ? FLAG.test(name) : true) && isName(name);

export function queryNames(lines: readonly RequestLine[], budget: Budget): string[] {
  const names = new Set<string>();
  for (const { query } of lines) {
    if (query === "") continue;
    for (const pair of parseQuery(query)) {
      const [name] = pair;
      if (names.has(name) || !hasName(pair)) continue;
      budget.admit("query-name", keptTextBytes(name));
      names.add(name);
    }
  }
  return [...names].sort(compareText);
}
