/**
 * What an answer held, judged by its label and its content.
 * - `json`: JSON or NDJSON, by media type or plainly by content.
 * - `asset`: HTML, script, style, source map, image, font, media or wasm.
 * - `other`: anything else, no answer included.
 */
export type AnswerKind = "json" | "asset" | "other";

/** The small part of an HTTP(S) record: all that grouping needs. */
export interface RequestLine {
  /** The 0-based index in `log.entries`. */
  readonly ordinal: number;
  /** Upper case. */
  readonly method: string;
  /** Lower case, with no default port and no userinfo. */
  readonly origin: string;
  /** As `canonicalPath` spells it. */
  readonly path: string;
  /** As sent, without the `?`. */
  readonly query: string;
  /** 0 when no answer came. */
  readonly status: number;
  /** The answer's media type, in lower case and without parameters. */
  readonly content_type: string | null;
  readonly answer: AnswerKind;
  /** No answer, status 204 or 205, an empty text, or a recorded size of zero. A merely missing text is not enough. */
  readonly bodiless: boolean;
  /** The request body's media type, spelled like `content_type`. */
  readonly request_type: string | null;
  /** Milliseconds since 1970. */
  readonly started_at: number | null;
  readonly duration_ms: number | null;
}

/** Keyed by lower-case name. */
export type HeaderMap = Readonly<Record<string, string>>;

/** How a request proved who sent it. `name` is the scheme, header, cookie or query name; never a value. */
export interface AuthScheme {
  readonly kind: "http" | "header" | "cookie" | "query";
  readonly name: string;
}

/** Bodies as the app saw and sent them; `null` where the recording has none, and for an asset. */
export interface Bodies {
  /** Form and multipart bodies that were saved as `params` are rebuilt as text. */
  readonly request_body: string | null;
  /** Decoded, inflated, and without an anti-XSSI prefix. */
  readonly response_body: string | null;
  /** `base64` when the answer is not text. */
  readonly response_encoding: "text" | "base64";
}

/** The large part of a record, free of credentials. Headers come from a short allow-list. */
export interface Payload extends Bodies {
  readonly ordinal: number;
  readonly request_headers: HeaderMap;
  readonly response_headers: HeaderMap;
  readonly auth: readonly AuthScheme[];
}

export type Exchange = RequestLine & Payload;

/** Yields the payloads of records, given in ascending order. Each call may read the source once more. */
export type ReadPayloads = (ordinals: readonly number[]) => Iterable<Payload>;

/** Joins lines, in ascending order, with their payloads, one at a time. */
export function* exchangesOf(lines: readonly RequestLine[], readPayloads: ReadPayloads): Generator<Exchange> {
  let index = 0;
  for (const payload of readPayloads(lines.map((line) => line.ordinal))) {
    while (index < lines.length && lines[index]?.ordinal !== payload.ordinal) index++;
    const line = lines[index];
    // A spread of two objects is ten times slower here.
    if (line) yield Object.assign({}, line, payload);
  }
}
