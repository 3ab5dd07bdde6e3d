import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { CharadeError } from "@charade/domain";

const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/;
const AUTHORITY = /^(\[[\da-f:.]+\]|[\w.-]+)(?::\d+)?$/;
const ANY_HOST = "*";

/** Says why a request is refused, or `undefined` for one that may pass. */
export type RequestGuard = (headers: IncomingHttpHeaders) => string | undefined;

export const isLoopback = (host: string): boolean => LOOPBACK.test(host.toLowerCase());

const hostName = (authority: string): string | undefined => AUTHORITY.exec(authority.toLowerCase())?.[1];

function allowedName(text: string): string {
  const name = text === ANY_HOST ? text : hostName(text);
  if (name !== undefined) return name;
  throw new CharadeError(
    "invalid_request",
    "allow_host",
    "--allow-host takes a host name, such as env.internal, or *.",
  );
}

/**
 * Keeps web pages out: the Host check stops DNS rebinding, and the Origin check stops cross-site requests.
 * Loopback names always pass. `*` admits any Host, but no foreign Origin.
 */
export function requestGuard(boundHost: string, allowedHosts: readonly string[] = []): RequestGuard {
  if (!isLoopback(boundHost) && allowedHosts.length === 0) {
    throw new CharadeError(
      "invalid_request",
      "allow_host",
      `Listening on ${boundHost} opens the server to other machines. Add --allow-host with each name that clients use.`,
    );
  }
  const allowed = new Set(allowedHosts.map(allowedName));
  // Nearly every request names the same host as the one before.
  let lastKnown = "localhost";
  const isKnown = (authority: string): boolean => {
    if (authority === lastKnown) return true;
    const name = hostName(authority);
    if (name === undefined || !(LOOPBACK.test(name) || allowed.has(name))) return false;
    lastKnown = authority;
    return true;
  };
  return ({ host = "", origin, "sec-fetch-site": site }) => {
    if (!isKnown(host) && !allowed.has(ANY_HOST)) return "This Host is not allowed. Name it with --allow-host.";
    // A browser sends no Origin with an image or a link, but it does say where they came from.
    const isForeign = origin === undefined ? site === "cross-site" : !isKnown(origin.replace(/^https?:\/\//, ""));
    return isForeign ? "This Origin is not allowed. Name its host with --allow-host." : undefined;
  };
}

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

export function hasBearer({ authorization = "" }: IncomingHttpHeaders, token: string): boolean {
  const sent = /^bearer +(.+)$/i.exec(authorization)?.[1];
  return sent !== undefined && timingSafeEqual(digest(sent), digest(token));
}
