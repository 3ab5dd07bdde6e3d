import { parseQuery, percentDecode } from "../capture/url-text.ts";
import { isJsonObject, member } from "../json/json.ts";
import { parseJson } from "../json/json-text.ts";
import { isOperationName } from "./is-name.ts";
import type { OperationCall, OperationRequest } from "./operation.ts";

const TRPC_MOUNT = /\btrpc\b/i;
const BATCH = /(?:^|&)batch=(?:1|true)(?:&|$)/;
const PROCEDURE = /^[A-Za-z_$][\w$.-]*$/;

export const isTrpcBatch = (query: string): boolean => BATCH.test(query);

/** The procedures are the path's last segment, joined by commas. A batch's inputs are keyed by position. */
export function trpcCalls({ method, path, query, request_body }: OperationRequest): OperationCall[] {
  const mounted = TRPC_MOUNT.test(path.slice(0, path.lastIndexOf("/")));
  const batched = isTrpcBatch(query);
  if (!mounted && !batched) return [];
  const names = percentDecode(path.slice(path.lastIndexOf("/") + 1)).split(",");
  if (!names.every((name) => PROCEDURE.test(name) && isOperationName(name)) || (names.length > 1 && !batched))
    return [];

  const input = parseJson(method === "GET" ? parseQuery(query).find(([name]) => name === "input")?.[1] : request_body);
  if (!mounted && !(isJsonObject(input) && Object.keys(input).every((key) => /^\d+$/.test(key)))) return [];
  return names.map((name, position) => ({
    protocol: "trpc",
    name,
    kind: method === "GET" ? "query" : "mutation",
    variables: batched ? member(input, String(position)) : input,
  }));
}
