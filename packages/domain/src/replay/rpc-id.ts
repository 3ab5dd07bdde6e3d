import { isJsonArray, isJsonObject, type Json, member } from "../json/json.ts";
import { canonicalJson, parseJson, stringifyJson } from "../json/json-text.ts";
import { jsonRpcCall } from "../operations/json-rpc-call.ts";

export const isRpcRequest = (value: Json): boolean => jsonRpcCall(value) !== undefined;

const idText = (message: Json | undefined): string => canonicalJson(member(message, "id") ?? null);

/** The replies to a batch may come in any order, and a notification gets none. */
export function repliesTo(requests: readonly Json[], replies: readonly Json[]): (Json | undefined)[] {
  const byId = new Map(replies.map((reply) => [idText(reply), reply]));
  return requests.map((request, index) => (isRpcRequest(request) ? byId.get(idText(request)) : replies[index]));
}

const messagesOf = (value: Json | undefined): readonly Json[] => (isJsonArray(value) ? value : [value ?? null]);

/** A recorded JSON-RPC answer, under the ids that the caller chose. Any other answer stays as it is. */
export function withCallersIds(answer: string, recordedRequest: string | null, request: string | null): string {
  if (request === recordedRequest || !request?.includes('"method"')) return answer;
  const [recorded, sent] = [messagesOf(parseJson(recordedRequest)), messagesOf(parseJson(request))];
  const replies = recorded.every(isRpcRequest) ? parseJson(answer) : undefined;
  if (replies === undefined) return answer;
  const ids = new Map(recorded.map((each, index) => [idText(each), member(sent[index], "id") ?? null]));
  const renumber = (reply: Json): Json =>
    isJsonObject(reply) && "id" in reply ? { ...reply, id: ids.get(idText(reply)) ?? null } : reply;
  return stringifyJson(isJsonArray(replies) ? replies.map(renumber) : renumber(replies));
}
