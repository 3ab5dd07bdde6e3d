import { parseQuery } from "../capture/index.ts";
import { JSON_ESCAPE, unescaped } from "./encodings.ts";
import { isTelling, roleOf } from "./names.ts";
import type { Span } from "./search.ts";
import { isDistinctive } from "./values.ts";
import { type Place, type Setting, type Sighting, verdictOn } from "./verdict.ts";

export type Spot = Span & Sighting;

/** One way to write a name and its value. `name` ends where `value` is tried; `value`'s first group is the value. */
interface Notation {
  readonly name: RegExp;
  readonly value: RegExp;
  readonly place: Place;
  readonly decode?: (written: string) => string;
  /** Prose and source code read the same way, so the value must look the part. */
  readonly loose?: boolean;
}

const decodeParameter = (written: string): string => parseQuery(`=${written}`)[0]?.[1] ?? "";
const decodeQuoted = (written: string): string => unescaped(written, JSON_ESCAPE);

const ASSIGNED = /(?<![\w$.-])([\w.-]{1,100})["']?[ +]{0,8}(?::|=>?)[\s+]{0,8}/g;

const NOTATIONS: readonly Notation[] = [
  // A query, a fragment or a form.
  {
    name: /(?:^|[?&#;])([\w.%[\]$-]{1,100})=/g,
    value: /(?!["'])([^&#;\s"<>\\]+(?:;(?![\w ]{1,30}=)[^&#;\s"<>\\]+){0,9})/dy,
    place: "parameter",
    decode: decodeParameter,
  },
  // A multipart field.
  {
    name: /\bname="([^"\r\n]{1,100})"\r?\n(?:[\w-]+:[^\r\n]*\r?\n){0,3}\r?\n/g,
    value: /([^\r\n]+)\r?\n--/dy,
    place: "parameter",
  },
  // An XML element, or an HTML input or meta tag.
  {
    name: /<(?:\w+:)?([\w.-]{1,100})(?: [^<>]{0,200})?>/g,
    value: /\s*(?:<!\[CDATA\[)?([^<>\s][^<>\r\n]{0,8000}?)(?:\]\]>)?(?:\r?\n\s*)?<\//dy,
    place: "member",
  },
  {
    name: /\bname=["']([\w.[\]-]{1,100})["'] /g,
    value: /[^<>]{0,200}?\b(?:value|content)=["']([^"']+)/dy,
    place: "member",
  },
  // GraphQL arguments, source code, and JSON that is cut off or sits in other text.
  { name: ASSIGNED, value: /"((?:[^"\\\r\n]|\\.){1,8000})"/dy, place: "member", decode: decodeQuoted },
  { name: ASSIGNED, value: /'([^'\r\n]+)'/dy, place: "member" },
  // SQL, and an option of a command.
  { name: /\b(PASSWORD) /gi, value: /'([^'\r\n]+)'/dy, place: "member" },
  { name: /\s--([a-z-]{1,100}) /g, value: /["']?([^\s"'$<-][^\s"']*)/dy, place: "member", loose: true },
  // A line of YAML, of an environment file or of an HTTP message.
  {
    name: /^[ \t]{0,40}(?:export |- )?([\w.-]{1,100})(?:: |=)/gm,
    value: /(?:(?:Bearer|Basic|[Tt]oken) )?([^\s"'$([{|>&][^\s&;,()]*)\r?$/dmy,
    place: "member",
  },
  {
    name: ASSIGNED,
    value:
      /(?:(?:Bearer|Basic|[Tt]oken) )?([^\s"'`$&,;<>()[\]{}\\]{4,2000})(?<![.:])(?=[.:]?(?:[\s"'`&,;<)\]}\\]|$))/dy,
    place: "member",
    loose: true,
  },
];

/** Values under a telling name, in any text that is not a JSON document. */
export function namedValuesIn(text: string, setting: Setting): Spot[] {
  const spots: Spot[] = [];
  const taken = new Set<number>();
  for (const notation of NOTATIONS) {
    for (let named = notation.name.exec(text); named; named = notation.name.exec(text)) {
      const name = decodeParameter(named[1] as string);
      const role = roleOf(name);
      if (!isTelling(role)) continue;
      notation.value.lastIndex = notation.name.lastIndex;
      const [start, end] = notation.value.exec(text)?.indices?.[1] ?? [];
      if (start === undefined || end === undefined || taken.has(start)) continue;
      const written = text.slice(start, end);
      const value = notation.decode?.(written) ?? written;
      const isNumber = /^\d+$/.test(value);
      if (notation.loose && !(isNumber ? value.length >= 4 : /\d/.test(value) && isDistinctive(value))) continue;
      const numeric = notation.loose && isNumber && named[0].includes('"');
      taken.add(start);
      notation.name.lastIndex = end;
      spots.push({ start, end, name, value, numeric, verdict: verdictOn(role, name, value, notation.place, setting) });
    }
  }
  return spots;
}
