import type { Exchange } from "../capture/exchange.ts";
import type { Json } from "../json/json.ts";

/** One of the many operations that a single URL carries. */
export interface Operation {
  readonly protocol: "graphql" | "json-rpc" | "trpc";
  readonly name: string;
  readonly kind: "query" | "mutation" | "subscription" | "unknown";
}

/** One use of an operation in a request. A batch holds several. */
export interface OperationCall extends Operation {
  /** GraphQL's `variables`, JSON-RPC's `params` or tRPC's input. */
  readonly variables: Json | undefined;
}

/** The parts of a request that can name an operation. */
export type OperationRequest = Pick<Exchange, "method" | "path" | "query" | "request_type" | "request_body">;
