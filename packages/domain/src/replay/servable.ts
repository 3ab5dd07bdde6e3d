import type { Exchange, HeaderMap } from "../capture/exchange.ts";
import { isSuccess } from "../capture/status.ts";
import type { RecordedCall } from "./call.ts";

const NOT_MODIFIED = 304;
const LEADING_ORIGIN = /^\s*(?:[a-z][a-z\d+.-]*:)?[/\\]{2}[^/\\?#]*[/\\]*/i;

/** A failure or a redirect says enough by its status. A success needs its body, and so does a 304. */
export function hasAnswer({ status, response_body, bodiless }: Exchange): boolean {
  if (status < 200 || status > 599) return false;
  if (status === NOT_MODIFIED) return Boolean(response_body);
  return response_body !== null || bodiless || !isSuccess(status);
}

/**
 * Any credentials are accepted, so a refusal counts only where the same request never succeeded.
 * Before the first success, a redirect is a refusal too: it leads to the login.
 */
export function withoutRefusals(repeats: RecordedCall[]): RecordedCall[] {
  const firstSuccess = repeats.findIndex(({ exchange }) => isSuccess(exchange.status));
  if (firstSuccess < 0) return repeats;
  return repeats.filter(
    ({ exchange: { status } }, index) => status !== 401 && status !== 403 && (index >= firstSuccess || status >= 400),
  );
}

/** A client that follows a link stays in the environment, whichever origin the link named. */
function localValue(name: string, value: string): string {
  const local = (url: string): string => url.replace(LEADING_ORIGIN, "/");
  if (name === "link") return value.replace(/<([^<>]*)>/g, (_whole, url: string) => `<${local(url)}>`);
  return name === "location" ? local(value) : value;
}

function servedHeaders({ response_headers, content_type }: Exchange): HeaderMap {
  const headers: Record<string, string> = content_type === null ? {} : { "content-type": content_type };
  for (const [name, value] of Object.entries(response_headers)) headers[name] = localValue(name, value);
  return headers;
}

/** The exchange as a client with no cache should get it. */
export const asServed = (exchange: Exchange): Exchange => ({
  ...exchange,
  status: exchange.status === NOT_MODIFIED ? 200 : exchange.status,
  response_headers: servedHeaders(exchange),
});

/** By the time of sending, where every record has one; else as the file lists them. */
export function inTimeOrder(exchanges: readonly Exchange[]): Exchange[] {
  const isTimed = exchanges.every(({ started_at }) => started_at !== null);
  return exchanges.toSorted(
    (a, b) => (isTimed ? Number(a.started_at) - Number(b.started_at) : 0) || a.ordinal - b.ordinal,
  );
}
