import type { RequestLine } from "../capture/exchange.ts";
import { parseQuery, type QueryPair } from "../capture/url-text.ts";

/** What jQuery, Ext JS, Dojo and Next.js add, and what people call it when they add their own. */
const BUSTER_NAME = /^(?:_|_dc|_rsc|_ts?|(?:dojo\.)?preventcache|_?no[-_]?cache|_?cache[-_]?bust(?:er)?)$/i;
/** `?to=<now>` carries a clock too, but it selects data. */
const RANGE_BOUND = /from|since|until|start|end|before|after|min|max|[lg]te?\]?$|(?:^|[-_.])to$/i;
/** `?time=<now>` asks for the present, whenever that is. Only an earlier time selects data. */
const MOMENT = /^(?:time|date|as_?of)$|(?:^|[-_.])at$/i;
const CLOCK = /^\d{10}(?:\d{3})?$/;
const RANDOM_FRACTION = /^0\.\d{10,}$/;
const CLOCK_SLACK_MS = 60_000;

const millisecondsOf = (clock: string): number => Number(clock.padEnd(13, "0"));

function isNoise(value: string, sentAt: number | null): boolean {
  if (RANDOM_FRACTION.test(value)) return true;
  if (sentAt === null || !CLOCK.test(value)) return false;
  return Math.abs(millisecondsOf(value) - sentAt) < CLOCK_SLACK_MS;
}

/** Beyond the conventional ones, a buster is a name that only ever carried a random fraction or the time of sending. */
export function learnCacheBusters(lines: Iterable<RequestLine>): (pair: QueryPair) => boolean {
  const onlyNoise = new Map<string, boolean>();
  let began = Number.POSITIVE_INFINITY;
  for (const { query, started_at } of lines) {
    began = Math.min(began, started_at ?? began);
    if (query === "") continue;
    for (const [name, value] of parseQuery(query)) {
      if (value === null || onlyNoise.get(name) === false) continue;
      onlyNoise.set(name, isNoise(value, started_at) && !RANGE_BOUND.test(name));
    }
  }
  const isPresent = (value: string | null): boolean =>
    !value || RANDOM_FRACTION.test(value) || (CLOCK.test(value) && millisecondsOf(value) > began - CLOCK_SLACK_MS);
  return ([name, value]) =>
    (onlyNoise.get(name) === true && (!MOMENT.test(name) || isPresent(value))) ||
    BUSTER_NAME.test(name) ||
    (!value && (CLOCK.test(name) || RANDOM_FRACTION.test(name)));
}
