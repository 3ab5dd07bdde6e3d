import type { RequestLine } from "../capture/exchange.ts";
import { parseQuery, type QueryPair } from "../capture/url-text.ts";

/** What jQuery, Ext JS, Dojo and Next.js add, and what people call it when they add their own. */
const BUSTER_NAME = /^(?:_|_dc|_rsc|_ts?|(?:dojo\.)?preventcache|_?no[-_]?cache|_?cache[-_]?bust(?:er)?)$/i;
/** `?to=<now>` carries a clock too, but it selects data. */
const RANGE_BOUND = /from|since|until|start|end|before|after|min|max|[lg]te?\]?$|(?:^|[-_.])to$/i;
const CLOCK = /^\d{10}(?:\d{3})?$/;
const RANDOM_FRACTION = /^0\.\d{10,}$/;
const CLOCK_SLACK_MS = 60_000;

function isNoise(value: string, sentAt: number | null): boolean {
  if (RANDOM_FRACTION.test(value)) return true;
  if (sentAt === null || !CLOCK.test(value)) return false;
  return Math.abs(Number(value.padEnd(13, "0")) - sentAt) < CLOCK_SLACK_MS;
}

/** Beyond the conventional ones, a buster is a name that only ever carried a random fraction or the time of sending. */
export function learnCacheBusters(lines: Iterable<RequestLine>): (pair: QueryPair) => boolean {
  const onlyNoise = new Map<string, boolean>();
  for (const { query, started_at } of lines) {
    if (query === "") continue;
    for (const [name, value] of parseQuery(query)) {
      if (value === null || onlyNoise.get(name) === false) continue;
      onlyNoise.set(name, isNoise(value, started_at) && !RANGE_BOUND.test(name));
    }
  }
  return ([name, value]) =>
    onlyNoise.get(name) === true ||
    BUSTER_NAME.test(name) ||
    (!value && (CLOCK.test(name) || RANDOM_FRACTION.test(name)));
}
