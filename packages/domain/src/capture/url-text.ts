const PLAIN_PATH = /^[\w\-.~!$&'()*+,=:@/]*$/;
const MATRIX_PARAMETER = /;[^/;=]+=[^/;]*/g;
const ESCAPE_OR_UNSAFE = /%[0-9a-f]{2}|[^\w\-.~!$&'()*+,;=:@/]/giu;
const UNRESERVED = /^[\w\-.~]$/;
const ESCAPE_RUN = /(?:%[0-9a-f]{2})+/gi;
const LONE_SURROGATE = /\p{Surrogate}/gu;

/** Like `encodeURIComponent`, but it never throws. */
export const percentEncode = (text: string): string => encodeURIComponent(text.replace(LONE_SURROGATE, "\ufffd"));

/** Like `decodeURIComponent`, but it leaves malformed escapes as they are. */
export function percentDecode(text: string): string {
  if (!text.includes("%")) return text;
  return text.replace(ESCAPE_RUN, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/** One spelling for each path (RFC 3986, 6.2.2), without matrix parameters. */
export function canonicalPath(path: string): string {
  if (PLAIN_PATH.test(path)) return path || "/";
  return (path.replace(MATRIX_PARAMETER, "") || "/").replace(ESCAPE_OR_UNSAFE, (found) => {
    if (found.length < 3) return percentEncode(found);
    const character = String.fromCharCode(Number.parseInt(found.slice(1), 16));
    return UNRESERVED.test(character) ? character : found.toUpperCase();
  });
}

/** A decoded name and value. The value is `null` for a name with no `=`. */
export type QueryPair = readonly [name: string, value: string | null];

/** Reads a query string or a form body. */
export function parseQuery(query: string): QueryPair[] {
  const decode = (text: string): string => percentDecode(text.replaceAll("+", " "));
  return query
    .split("&")
    .filter((pair) => pair !== "")
    .map((pair) => {
      const equals = pair.indexOf("=");
      return equals < 0 ? [decode(pair), null] : [decode(pair.slice(0, equals)), decode(pair.slice(equals + 1))];
    });
}

export const formatQuery = (pairs: readonly QueryPair[]): string =>
  pairs.map(([name, value]) => percentEncode(name) + (value === null ? "" : `=${percentEncode(value)}`)).join("&");
