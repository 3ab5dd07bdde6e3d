import type { RequestLine } from "../capture/exchange.ts";
import { succeeded } from "../capture/status.ts";
import type { Route } from "../routes/route.ts";

const WRITES = new Set(["POST", "PUT", "PATCH", "DELETE"]);

const wasAnswered = ({ status }: RequestLine): boolean => status !== 0;
const didNotFail = ({ status }: RequestLine): boolean => status > 0 && status < 400;

/** Many servers put a JSON label on the empty answer to a CORS preflight. */
export const answeredWithJson = (line: RequestLine): boolean =>
  line.answer === "json" && !(line.method === "OPTIONS" && line.bodiless);

/** Rule 18. An attempt that got no response has no say. */
const isBodilessWrite = ({ method, lines }: Route): boolean =>
  WRITES.has(method) && lines.some(succeeded) && lines.every((line) => line.bodiless || !wasAnswered(line));

const isApiRoute = (route: Route): boolean => route.lines.some(answeredWithJson) || isBodilessWrite(route);

/**
 * Whether a route made from these groups is a tool. A bodiless write stays one when a rule merges it with a call that
 * failed with an error page: asking for more rules never loses a tool.
 */
export function toolTest(groups: readonly Route[]): (route: Route) => boolean {
  const writes = new Set(groups.filter(isBodilessWrite).flatMap(({ lines }) => lines.filter(succeeded)));
  return (route) => isApiRoute(route) || route.lines.some((line) => writes.has(line));
}

/** An error page says little about a route, so it counts only where nothing else was seen. */
export function exclusionReason({ lines }: Route): "ui-page-or-asset" | "non-json" {
  const telling = lines.some(didNotFail) ? lines.filter(didNotFail) : lines;
  return telling.some(({ answer }) => answer === "asset") ? "ui-page-or-asset" : "non-json";
}

/** A route that only ever failed in HTML is not yet an asset: it may be an API's answer for a missing item. */
export const servesAssets = (route: Route): boolean =>
  !isApiRoute(route) && route.lines.some((line) => line.answer === "asset" && didNotFail(line));
