import { percentDecode } from "../capture/index.ts";
import type { Span } from "./search.ts";
import { isStandIn, looksRandom } from "./values.ts";
import type { Sighting } from "./verdict.ts";

interface Shape {
  readonly name: string;
  /** The first group, if there is one, is the credential. */
  readonly pattern: RegExp;
  readonly accepts?: (value: string) => boolean;
}

const isRealKey = (value: string): boolean => /\d/.test(value) || looksRandom(value);

// An open count such as `{7,}` would overflow the engine's stack on a large base64 file.
const SHAPES: readonly Shape[] = [
  { name: "JWT", pattern: /(?<![\w-])eyJ[\w-]{7}[\w-]*\.[\w-]*\.[\w-]*(?:\.[\w-]+\.[\w-]+)?/dg },
  {
    name: "private key",
    pattern: /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[\w\s+/=:,.\\]|-(?!-)){16,20000}(?:-----END [A-Z ]+-----)?/dg,
  },
  {
    name: "password hash",
    pattern:
      /\$2[abxy]\$\d\d\$[./A-Za-z\d]{53}|(?:\$(?:argon2(?:id|i|d)|scrypt|pbkdf2[\w-]*|apr1|[156y])\$|\bpbkdf2[_:]sha\d+[$:])[\w$=,./+:-]{20,}/dg,
  },
  {
    name: "vendor key",
    pattern:
      /(?<![A-Za-z\d])(?:gh[opsur]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|glsa_\w{30,}|xox[abeprs]-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|whsec_\w{20,}|sk-(?:proj-|ant-)[\w-]{30,}|sk-[A-Za-z\d]{32,}|AIza[\w-]{35}|ya29\.[\w.-]{30,}|A[KS]IA[A-Z\d]{16}(?![A-Za-z\d]))/dg,
    accepts: isRealKey,
  },
  { name: "bot token", pattern: /(?<!\d)\d{8,12}:AA[\w-]{33}/dg },
  { name: "curl password", pattern: /\bcurl [^\n]{0,200}?-u ["']?[^\s:]{1,100}:([^\s"'$]{1,200})/dg },
  { name: "bearer token", pattern: /\bBearer ([\w.~+/|-]{12}[\w.~+/|-]*=*)/dg, accepts: isRealKey },
  { name: "URL password", pattern: /:\/\/[^\s/?#:"<>]{0,200}:([^\s/?#"<>]{1,2000})@[\w[]/dg },
  { name: "URL user", pattern: /:\/\/([\w.~%-]{16,2000})(?::(?:x-oauth-basic|x)?)?@[\w[]/dg, accepts: looksRandom },
  {
    name: "secret link",
    pattern:
      /(?:hooks\.slack\.com\/services\/\w+\/\w+|\/api\/webhooks\/\d+|\/(?:reset[_-]?password|password[_/-]?reset|magic[_-]?link|verify[_-]?email|token))\/([\w-]{20}[\w-]*)/dg,
    accepts: looksRandom,
  },
];

/** Credentials that their own form gives away, wherever they stand. */
export function shapesIn(text: string): (Span & Sighting)[] {
  const spots: (Span & Sighting)[] = [];
  for (const { name, pattern, accepts } of SHAPES) {
    for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
      const [start, end] = found.indices?.[1] ?? [found.index, pattern.lastIndex];
      const value = percentDecode(text.slice(start, end));
      if (!isStandIn(value) && (accepts?.(value) ?? true))
        spots.push({ start, end, name, value, verdict: "credential" });
    }
  }
  return spots;
}
