import type { Exchange, HeaderMap } from "../../capture/index.ts";
import { parseJson, stringifyJson } from "../../json/index.ts";
import { projectManifest } from "../../manifest/index.ts";
import { TEMPLATE_RULES } from "../../routes/index.ts";
import { numbered, projectionInput } from "../../testing/exchanges.ts";
import { answerCall, type Call, createReplay, openSequence } from "../index.ts";

/** `call("POST /items?a=1", { name: "x" })`. A string is sent as it is. */
export function call(request: string, sent?: unknown, headers: HeaderMap = {}): Call {
  const [method = "GET", target = "/"] = request.split(" ");
  const [path = "/", query = ""] = target.split("?");
  const body = sent === undefined ? null : typeof sent === "string" ? sent : stringifyJson(sent);
  return { method, path, query, headers, body };
}

export const manifestOf = (exchanges: readonly Exchange[]) =>
  projectManifest(projectionInput(exchanges), { template_rules: TEMPLATE_RULES }).result;

export const replayOf = (exchanges: readonly Exchange[]) =>
  createReplay(manifestOf(exchanges).tools, numbered(exchanges));

/** One episode of replay, as a function that takes what `call` does. */
export function replaying(...exchanges: Exchange[]) {
  const replay = replayOf(exchanges);
  const answer = openSequence(replay)();
  return (...request: Parameters<typeof call>) => {
    const answered = answerCall(call(...request), replay.route, answer);
    return { ...answered, json: parseJson(answered.body) };
  };
}
