import { canonicalPath, percentDecode, percentEncode } from "../capture/url-text.ts";
import { CharadeError } from "../errors/charade-error.ts";
import { IDENTIFIER, parameterNames } from "./parameter-names.ts";
import type { Parameter, Segment } from "./route.ts";

/** A parsed template. `names` has one entry for each parameter, in order. */
export interface Template {
  readonly segments: readonly Segment[];
  readonly names: readonly string[];
}

const PARAMETER = /^\{([^{}*]*)(\*?)\}([^{}]*)$/;

/** `/a/b/` gives `a`, `b` and an empty last part. On short texts this loop is faster than `split`. */
export function splitPath(path: string): string[] {
  const parts: string[] = [];
  let start = 1;
  for (let end = path.indexOf("/", start); end >= 0; end = path.indexOf("/", start)) {
    parts.push(path.slice(start, end));
    start = end + 1;
  }
  parts.push(path.slice(start));
  return parts;
}

export const isParameter = (segment: Segment): segment is Parameter => segment.kind === "parameter";

export const templateOf = (segments: readonly Segment[]): Template => ({ segments, names: parameterNames(segments) });

function writePath({ segments, names }: Template, write: (name: string, parameter: Parameter) => string): string {
  let next = 0;
  const parts = segments.map((segment) =>
    isParameter(segment) ? write(names[next++] as string, segment) + (segment.suffix ?? "") : segment.text,
  );
  return `/${parts.join("/")}`;
}

/** Gives a `path_template`, such as `/repos/{owner}/raw/{path*}`. */
export const spellTemplate = (segments: readonly Segment[]): string =>
  writePath(templateOf(segments), (name, { spans }) => `{${name}${spans ? "*" : ""}}`);

/** Reads what `spellTemplate` writes. The text does not say which rule made a parameter, so each is `pinned`. */
export function parseTemplate(text: string): Template {
  const malformed = (problem: string): CharadeError =>
    new CharadeError("invalid_request", "malformed_route", `The route ${JSON.stringify(text)} ${problem}.`);
  const spelled = (part: string): string => canonicalPath(`/${part}`).slice(1);

  if (!text.startsWith("/")) throw malformed("must start with a slash, as in /files/{path*}");
  const segments = splitPath(text).map((part): Segment => {
    if (!/[{}]/.test(part)) return { kind: "literal", text: spelled(part) };
    const [, name = "", star, suffix] = PARAMETER.exec(part) ?? [];
    if (!IDENTIFIER.test(name)) throw malformed("has a malformed parameter. Write {name}, {name}.json or {name*}");
    return {
      kind: "parameter",
      rule: "pinned",
      name,
      ...(star && { spans: true }),
      ...(suffix && { suffix: spelled(suffix) }),
    };
  });
  const parameters = segments.filter(isParameter);
  const names = parameters.map(({ name }) => name as string);
  if (new Set(names).size < names.length) throw malformed("uses one parameter name twice. Give each its own");
  if (parameters.filter(({ spans }) => spans).length > 1) throw malformed("may hold only one {name*} parameter");
  return { segments, names };
}

/** The text under each segment: the parts themselves, with those of a spanning parameter joined. */
function alignParts(segments: readonly Segment[], parts: readonly string[]): readonly string[] | undefined {
  if (parts.length === segments.length) return parts;
  const start = segments.findIndex((segment) => isParameter(segment) && segment.spans);
  if (start < 0 || parts.length < segments.length) return undefined;
  const end = start + 1 + parts.length - segments.length;
  return [...parts.slice(0, start), parts.slice(start, end).join("/"), ...parts.slice(end)];
}

function fits(segment: Segment, text: string): boolean {
  if (!isParameter(segment)) return segment.text === text;
  const suffix = segment.suffix ?? "";
  return text.length > suffix.length && text.endsWith(suffix);
}

/** The decoded value of each parameter, in order, in a split path of this route. */
export function parameterValues(segments: readonly Segment[], parts: readonly string[]): string[] {
  const values: string[] = [];
  alignParts(segments, parts)?.forEach((text, index) => {
    const segment = segments[index] as Segment;
    if (isParameter(segment)) values.push(percentDecode(segment.suffix ? text.slice(0, -segment.suffix.length) : text));
  });
  return values;
}

/** The values in a split, canonical path, if it fits. A parameter takes any text but the empty one. */
export function matchParts(segments: readonly Segment[], parts: readonly string[]): string[] | undefined {
  const fitsAll = alignParts(segments, parts)?.every((text, index) => fits(segments[index] as Segment, text));
  return fitsAll ? parameterValues(segments, parts) : undefined;
}

/** Matches a canonical path, giving decoded values by name. */
export function matchTemplate({ segments, names }: Template, path: string): Map<string, string> | undefined {
  const values = matchParts(segments, splitPath(path));
  return values && new Map(values.map((value, index) => [names[index] as string, value]));
}

/** Gives a canonical path. A slash in a value is escaped, unless its parameter spans segments. */
export function fillTemplate(template: Template, values: ReadonlyMap<string, string>): string {
  return writePath(template, (name, { spans }) => {
    const value = values.get(name);
    if (!value) throw new CharadeError("invalid_request", "missing_path_value", `Give a value for "${name}".`);
    return (spans ? value.split("/") : [value]).map(percentEncode).join("/");
  });
}
