import { canonicalPath, formatQuery, type JsonObject } from "@charade/domain";
import { namedValuesOf } from "./har-fields.ts";
import type { Oddity } from "./oddities.ts";

export interface RequestTarget {
  readonly method: string;
  readonly origin: string;
  readonly path: string;
  readonly query: string;
  readonly userinfo: string;
  /** The path and fragment as written, when `path` leaves out a part that could hold a credential. */
  readonly fullPath: string | undefined;
}

const METHOD = /^[A-Z][A-Z_-]{0,31}$/;
const HTTP_URL = /^\s*https?:/i;
const ANY_SCHEME = /^[a-z][a-z\d+.-]*:/i;
const QUERY = /^[^?#]*\?([^#]*)/;

function parseUrl(url: string): URL | undefined {
  try {
    return new URL(url);
  } catch {
    return undefined;
  }
}

/** API clients may keep the query in `queryString` alone. */
function queryOf(url: string, request: JsonObject): string {
  if (url.includes("?")) return QUERY.exec(url)?.[1] ?? "";
  return formatQuery(namedValuesOf(request.queryString).map(({ name, value }) => [name, value]));
}

/** Gives the request's method and URL in their canonical spelling, or why the entry has none. */
export function requestTargetOf(request: JsonObject): RequestTarget | Oddity {
  const { url } = request;
  const method = typeof request.method === "string" ? request.method.trim().toUpperCase() : "";
  if (method === "CONNECT") return "tunnel";
  if (typeof url !== "string") return "no-request-line";
  if (!HTTP_URL.test(url)) return ANY_SCHEME.test(url) ? "not-http" : "no-request-line";
  const parsed = parseUrl(url);
  if (!parsed || !METHOD.test(method)) return "no-request-line";
  const { origin, pathname, hash, username, password } = parsed;
  const userinfo = password ? `${username}:${password}` : username;
  const fullPath = hash !== "" || pathname.includes(";") ? pathname + hash : undefined;
  return { method, origin, path: canonicalPath(pathname), query: queryOf(url, request), userinfo, fullPath };
}
