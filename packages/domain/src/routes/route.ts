import type { RequestLine } from "../capture/exchange.ts";

/** The opt-in rules, in the order in which they apply. */
export const TEMPLATE_RULES = [
  "after-uid-literal",
  "opaque-token",
  "sibling-variance",
  "observed-identifier",
  "rpc-operation",
] as const;

export type TemplateRule = (typeof TEMPLATE_RULES)[number];
export type FormatRule = "numeric" | "uuid" | "hex" | "iso-date";
export type ParameterRule = FormatRule | Exclude<TemplateRule, "rpc-operation"> | "pinned";

export interface Literal {
  readonly kind: "literal";
  readonly text: string;
}

export interface Parameter {
  readonly kind: "parameter";
  readonly rule: ParameterRule;
  /** The name that the rule proposes; it is made unique within the template later. */
  readonly name?: string;
  /** Literal text that shares the segment, as in `{id}.json`. */
  readonly suffix?: string;
  /** It takes one or more segments, as in `{path*}`. A route has at most one, and other segments may follow it. */
  readonly spans?: boolean;
  /** The records that show it to be an identifier. */
  readonly evidence_ordinals?: readonly number[];
}

export type Segment = Literal | Parameter;

/** Records that share an origin, a method and a template. A trailing slash is a last, empty literal. */
export interface Route {
  readonly origin: string;
  readonly method: string;
  readonly segments: readonly Segment[];
  /** In ascending order. */
  readonly lines: readonly RequestLine[];
}
