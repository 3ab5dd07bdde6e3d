import { parseQuery } from "../capture/url-text.ts";
import { isJsonArray, type Json } from "../json/json.ts";
import { parseJson } from "../json/json-text.ts";
import { graphqlCall } from "./graphql-call.ts";
import { jsonRpcCall } from "./json-rpc-call.ts";
import type { Operation, OperationCall, OperationRequest } from "./operation.ts";
import { trpcCalls } from "./trpc-calls.ts";

/** Every GraphQL or JSON-RPC request spells one of these, so most other requests are never parsed. */
const TELLTALE = /query|method|variables|extensions|documentId/;

const fieldsOf = (query: string): Json => Object.fromEntries(parseQuery(query));

function messageOf({ method, query, request_type, request_body }: OperationRequest): Json | undefined {
  if (method === "GET" || !request_body) return TELLTALE.test(query) ? fieldsOf(query) : undefined;
  if (request_type === "application/graphql") return { ...Object.fromEntries(parseQuery(query)), query: request_body };
  if (!TELLTALE.test(request_body)) return undefined;
  const isForm = request_type === "application/x-www-form-urlencoded";
  return parseJson(request_body) ?? (isForm ? fieldsOf(request_body) : undefined);
}

/** The GraphQL, JSON-RPC or tRPC calls that a request makes, in order. None, unless all of a batch can be read. */
export function operationCalls(request: OperationRequest): OperationCall[] {
  if (request.method !== "GET" && request.method !== "POST") return [];
  const procedures = trpcCalls(request);
  if (procedures.length > 0) return procedures;
  const message = messageOf(request);
  if (message === undefined) return [];
  const calls = (isJsonArray(message) ? message : [message]).map(
    (each) => jsonRpcCall(each) ?? graphqlCall(each, request),
  );
  return calls.every((call) => call !== undefined) ? calls : [];
}

/** A persisted GraphQL call does not say its kind, and so fits either. */
export const isSameOperation = (a: Operation, b: Operation): boolean =>
  a.protocol === b.protocol && a.name === b.name && (a.kind === b.kind || a.kind === "unknown" || b.kind === "unknown");
