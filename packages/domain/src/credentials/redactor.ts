import {
  type AuthScheme,
  type HeaderMap,
  type NamedValue,
  type Payload,
  parseQuery,
  type RawExchange,
  type RequestLine,
} from "../capture/index.ts";
import type { CredentialReport } from "../evidence/index.ts";
import type { Findings } from "./discovery.ts";
import { fromBase64, toBase64 } from "./encodings.ts";
import { headerSchemes } from "./header-sightings.ts";
import { keptRequestHeaders, keptResponseHeaders } from "./kept-headers.ts";
import { type Edit, edited, type KnownValue, knownValueFinder } from "./known-values.ts";
import type { Reach } from "./ledger.ts";
import { isTelling, roleOf } from "./names.ts";
import { search, searchText } from "./search.ts";
import { spotsIn } from "./spots.ts";
import { HEADER_SETTING, type Setting, settingsOf } from "./verdict.ts";

/** It learns nothing as it works, so a record is redacted the same way whatever was asked for before. */
export interface Redactor {
  line(line: RequestLine): RequestLine;
  payload(exchange: RawExchange): Payload;
  readonly report: CredentialReport;
}

const MIN_INSIDE_WORDS = 12;
const MAX_REMEMBERED = 1000;

/** Remembers recent results, for the texts that nearly every record repeats. */
function remembering<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (results.has(text)) return results.get(text) as Result;
    const result = compute(text);
    if (results.size >= MAX_REMEMBERED) results.clear();
    results.set(text, result);
    return result;
  };
}

export function createRedactor(
  { credentials, places, spotted }: Findings,
  sensitiveValues: readonly string[],
): Redactor {
  const serials = new Map(credentials.map(({ value }, index) => [value, index + 1]));
  const sensitive = sensitiveValues.map((value, index) => ({
    value,
    serial: serials.get(value) ?? credentials.length + index + 1,
    wholeWord: false,
  }));
  const reaching = (wanted: Reach): KnownValue[] =>
    credentials.flatMap(({ value, reach }, index) =>
      reach === wanted ? [{ value, serial: index + 1, wholeWord: value.length < MIN_INSIDE_WORDS }] : [],
    );
  const known = knownValueFinder([...sensitive, ...reaching("everywhere")]);
  const knownInErrors = knownValueFinder(reaching("errors"));
  const knownInLowerCase = knownValueFinder(sensitive.map((each) => ({ ...each, value: each.value.toLowerCase() })));

  const inPlace = (text: string, setting?: Setting): Edit[] =>
    (setting ? spotsIn(text, setting) : []).flatMap(({ start, end, numeric, name, value, verdict }) => {
      const serial = serials.get(value);
      const isActing = verdict === "credential" || (verdict === "innocent" && /pass|secret/i.test(name));
      return serial !== undefined && isActing ? [{ start, end, numeric, serial }] : [];
    });

  const settingsFor = (line: RequestLine): { request?: Setting; response?: Setting } =>
    spotted.has(line.ordinal) ? settingsOf(line.path) : {};

  const knownIn = (text: string): Edit[] => (known.mayHold(text) ? searchText(text, known) : []);
  const redactText = (text: string, setting?: Setting): string =>
    edited(text, inPlace(text, setting).concat(knownIn(text)));
  const redactBody = (body: string | null, setting?: Setting, isError = false): string | null =>
    body &&
    edited(body, inPlace(body, setting).concat(search(body, known), isError ? search(body, knownInErrors) : []));
  const redactHeader = remembering((value) => redactText(value, HEADER_SETTING));
  /** Origins, header names and media types were put in lower case before they came here. */
  const redactName = remembering((name) => edited(name, knownIn(name).concat(searchText(name, knownInLowerCase))));

  function redactBinary(base64: string): string {
    const bytes = fromBase64(base64) ?? "";
    const edits = knownIn(bytes);
    return edits.length > 0 ? toBase64(edited(bytes, edits)) : base64;
  }

  function headerMap(headers: readonly NamedValue[]): HeaderMap {
    const joined = new Map<string, string>();
    for (const header of headers) {
      const [name, value] = [redactName(header.name), redactHeader(header.value)];
      const earlier = joined.get(name);
      joined.set(name, earlier === undefined || earlier === value ? value : `${earlier}, ${value}`);
    }
    return Object.fromEntries(joined);
  }

  const schemesOf = remembering((name) =>
    remembering((value) => headerSchemes({ name, value }, (each) => serials.has(each))),
  );

  function authOf({ line, userinfo, request_headers }: RawExchange, setting?: Setting): AuthScheme[] {
    const schemes = request_headers.flatMap(({ name, value }) =>
      isTelling(roleOf(name)) ? schemesOf(name)(value) : [],
    );
    if (userinfo) schemes.push({ kind: "http", name: "basic" });
    const accused = (setting ? spotsIn(line.query, setting) : []).filter((spot) => spot.verdict !== "innocent");
    if (accused.length > 0) {
      const parameters = new Set(parseQuery(line.query).map(([name]) => name));
      for (const { name, value } of accused) {
        if (serials.has(value) && parameters.has(name)) schemes.push({ kind: "query", name });
      }
    }
    const distinct = new Map(schemes.map((scheme) => [`${scheme.kind} ${scheme.name}`, scheme]));
    return [...distinct.values()].map(({ kind, name }) => ({ kind, name: redactName(name) }));
  }

  function redactLine(line: RequestLine): RequestLine {
    const setting = settingsFor(line).request;
    return {
      ...line,
      method: redactName(line.method),
      origin: redactName(line.origin),
      path: redactText(line.path, setting),
      query: line.query && redactText(line.query, setting),
      content_type: line.content_type && redactName(line.content_type),
      request_type: line.request_type && redactName(line.request_type),
    };
  }

  return {
    line: redactLine,
    payload(exchange) {
      const { line, response_body, response_encoding } = exchange;
      const { request, response } = settingsFor(line);
      return {
        ordinal: line.ordinal,
        request_headers: headerMap(keptRequestHeaders(exchange.request_headers)),
        response_headers: headerMap(keptResponseHeaders(exchange.response_headers)),
        auth: authOf(exchange, request),
        request_body: redactBody(exchange.request_body, request),
        response_body:
          response_encoding === "base64"
            ? response_body && redactBinary(response_body)
            : redactBody(response_body, response, line.status >= 400),
        response_encoding,
      };
    },
    report: {
      removed: credentials.length,
      places: places.map((place) => ({ ...place, where: redactName(place.where) })),
    },
  };
}
