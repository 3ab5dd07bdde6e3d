import type { Bodies, RequestLine } from "./exchange.ts";

/** A header's name is in lower case; a cookie's is as recorded. */
export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

/** A decoded record that still holds its credentials. It must never be stored or shown. */
export interface RawExchange extends Bodies {
  readonly line: RequestLine;
  /** The URL's `user:password`, or an empty string. */
  readonly userinfo: string;
  readonly request_headers: readonly NamedValue[];
  readonly response_headers: readonly NamedValue[];
  /** The HAR's own cookie lists, of both the request and the answer. */
  readonly cookies: readonly NamedValue[];
}
