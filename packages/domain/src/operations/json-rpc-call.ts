import { type Json, member } from "../json/json.ts";
import { isOperationName } from "./is-name.ts";
import type { OperationCall } from "./operation.ts";

const METHOD_NAME = /^[A-Za-z_$][\w$./:-]*$/;

/** Version 1.0 has no `jsonrpc` member, and is known by having exactly the other three. */
function isJsonRpc(message: Json): boolean {
  if (member(message, "jsonrpc") !== undefined) return true;
  const hasAll = member(message, "id") !== undefined && typeof member(message, "params") === "object";
  return hasAll && Object.keys(message as object).length === 3;
}

/** The protocol does not say whether a method reads or writes. */
export function jsonRpcCall(message: Json): OperationCall | undefined {
  const name = member(message, "method");
  if (typeof name !== "string" || !isJsonRpc(message)) return undefined;
  if (!METHOD_NAME.test(name) || !isOperationName(name)) return undefined;
  return { protocol: "json-rpc", name, kind: "unknown", variables: member(message, "params") };
}
