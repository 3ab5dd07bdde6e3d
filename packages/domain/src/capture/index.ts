export type { Admission, Budget } from "./budget.ts";
export type {
  AnswerKind,
  AuthScheme,
  Bodies,
  Exchange,
  HeaderMap,
  Payload,
  ReadPayloads,
  RequestLine,
} from "./exchange.ts";
export { exchangesOf } from "./exchange.ts";
export { isJsonMediaType, mediaTypeOf } from "./media-type.ts";
export type { NamedValue, RawExchange } from "./raw-exchange.ts";
export { canonicalPath, formatQuery, parseQuery, percentDecode, percentEncode, type QueryPair } from "./url-text.ts";
