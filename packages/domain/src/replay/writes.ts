import { snakeCase } from "../routes/words.ts";
import type { RecordedCall } from "./call.ts";

const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS", "PROPFIND", "REPORT", "SEARCH", "QUERY"]);
const READING_VERB = /^(?:batch_)?(?:get|list|search|query|filter|count|find|fetch|lookup|paginate)(?:_(?!or_|and_)|$)/;
const CREATED = 201;

/** Whether the call may change the app. Many APIs read by POST, and then say so in the route's last word. */
export function isWrite({ call, exchange }: RecordedCall): boolean {
  const operation = call.tool?.operation;
  if (operation && operation.kind !== "unknown") return operation.kind === "mutation";
  if (SAFE_METHODS.has(call.method)) return false;
  if (call.method !== "POST" || exchange.status === CREATED) return true;
  const name = operation?.name ?? call.tool?.path_template ?? call.path;
  const last = name.split(/[/.:]/).findLast((word) => word !== "") ?? "";
  return last.startsWith("{") || !READING_VERB.test(snakeCase(last));
}
