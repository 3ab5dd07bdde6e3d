import type { Exchange, HeaderMap } from "../capture/exchange.ts";
import type { QueryPair } from "../capture/url-text.ts";
import type { Tool } from "../manifest/manifest.ts";

/** A request to the environment, from either face. The path is canonical; the query has no `?`. */
export interface Call {
  readonly method: string;
  readonly path: string;
  readonly query: string;
  readonly headers: HeaderMap;
  readonly body: string | null;
}

export interface RoutedCall extends Call {
  /** `null` on a route that is no tool, such as a `non-json` group. */
  readonly tool: Tool | null;
  /** Decoded, by parameter name. */
  readonly pathValues: ReadonlyMap<string, string>;
}

export type Basis = "recorded" | "modelled" | "unobserved";

export interface Answer {
  readonly basis: Basis;
  readonly status: number;
  readonly headers: HeaderMap;
  readonly body: string;
  readonly encoding: "text" | "base64";
}

/** A recorded exchange, with the call that it made. */
export interface RecordedCall {
  readonly call: RoutedCall;
  readonly exchange: Exchange;
}

/** The parts of a request that do not decide its answer. */
export interface Incidentals {
  isCredential(name: string): boolean;
  isCacheBuster(pair: QueryPair): boolean;
}

/** The recording as a look-up table. All episodes share it. */
export interface Replay {
  /** The recorded calls that are worth serving, in time order. A recorded batch appears as its single calls. */
  readonly calls: readonly RecordedCall[];
  /** Finds the call's tool. A batch is not one call: `answerCall` splits it first. */
  route(call: Call): RoutedCall;
  readonly incidentals: Incidentals;
  /** The request headers, such as `accept`, that were seen to change this tool's answer. */
  decidingHeaders(tool: Tool): readonly string[];
  /** Those that made this same request, in time order. */
  matches(call: RoutedCall): readonly RecordedCall[];
  /** A match's answer, fitted to this call (its RPC id, say). */
  answer(call: RoutedCall, match: RecordedCall): Answer;
  /** Status 501, with the reason and what was observed. */
  unobserved(call: RoutedCall, reason: string): Answer;
}
