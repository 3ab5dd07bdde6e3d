import type { Budget } from "../capture/budget.ts";
import type { RequestLine } from "../capture/exchange.ts";
import { CharadeError } from "../errors/charade-error.ts";
import { addTo } from "../lists/lists.ts";
import { mergeRoutes } from "./grouping.ts";
import type { Route, Segment } from "./route.ts";
import { admitRoute } from "./route-costs.ts";
import { isParameter, matchParts, parseTemplate, splitPath } from "./template.ts";

export interface Pin {
  readonly text: string;
  /** Without one, the pin holds for every method. */
  readonly method: string | undefined;
  readonly segments: readonly Segment[];
}

const PIN = /^(?:([A-Za-z-]+) +)?(\/[^\s?#]*)$/;

function parsePin(text: string): Pin {
  const [, method, template] = PIN.exec(text.trim()) ?? [];
  if (template === undefined) {
    const message = `The route ${JSON.stringify(text)} must be a method and a path with no query, as in "GET /files/{path*}".`;
    throw new CharadeError("invalid_request", "malformed_route", message);
  }
  return { text, method: method?.toUpperCase(), segments: parseTemplate(template).segments };
}

const fixedParts = ({ segments }: Pin): number => segments.filter((each) => !isParameter(each) || each.suffix).length;
const spans = ({ segments }: Pin): number => Number(segments.some((each) => isParameter(each) && each.spans));

/** In the order in which they are tried: the most specific first. */
export const parsePins = (texts: readonly string[]): Pin[] =>
  texts.map(parsePin).sort((a, b) => fixedParts(b) - fixedParts(a) || spans(a) - spans(b));

function pinFor(pins: readonly Pin[], { method, path }: RequestLine): Pin | undefined {
  const parts = splitPath(path);
  return pins.find((pin) => (pin.method ?? method) === method && matchParts(pin.segments, parts));
}

/** Moves each record that a pin matches out of its route, and into the pin's. */
export function applyPins(
  routes: readonly Route[],
  pins: readonly Pin[],
  budget: Budget,
): { pinned: readonly Route[]; unpinned: readonly Route[]; idle: readonly string[] } {
  if (pins.length === 0) return { pinned: [], unpinned: routes, idle: [] };
  const pinned: Route[] = [];
  const unpinned: Route[] = [];
  const idle = new Set(pins);
  for (const route of routes) {
    const linesByPin = new Map<Pin | undefined, RequestLine[]>();
    for (const line of route.lines) addTo(linesByPin, pinFor(pins, line), line);
    for (const [pin, lines] of linesByPin) {
      if (pin && idle.delete(pin)) admitRoute(budget, pin.segments.length);
      (pin ? pinned : unpinned).push({ ...route, segments: pin?.segments ?? route.segments, lines });
    }
  }
  return { pinned: mergeRoutes(pinned), unpinned, idle: Array.from(idle, ({ text }) => text) };
}
