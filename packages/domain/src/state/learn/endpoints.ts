import type { Exchange } from "../../capture/exchange.ts";
import { isSuccess } from "../../capture/status.ts";
import { isJsonArray, isJsonObject, type Json } from "../../json/json.ts";
import { parseJson } from "../../json/json-text.ts";
import { grouped } from "../../lists/lists.ts";
import type { Replay, RoutedCall } from "../../replay/call.ts";
import { isWrite } from "../../replay/writes.ts";
import { type Request, requestOf, toolKey } from "../request.ts";
import { isShallow, leavesOf, listOf, objectOr, withValue } from "../values.ts";
import { type RouteWords, routeWordsOf } from "./route-words.ts";

/** A recorded call, parsed. */
export interface Sample {
  /** Its index in the replay's calls. */
  readonly position: number;
  readonly call: RoutedCall;
  readonly exchange: Exchange;
  readonly request: Request;
  readonly answer: Json | undefined;
  readonly ok: boolean;
  readonly isLegible: boolean;
}

/** A tool, or a route that is no tool, with all that was recorded of it. */
export interface Endpoint extends RouteWords {
  readonly key: string;
  readonly method: string;
  readonly template: string;
  readonly isRead: boolean;
  /** Only tools are modelled, and only if the model can take in all their requests. */
  readonly isLegible: boolean;
  /** It is sent arrays of entities, each of which is a sample of its own here. */
  readonly takesArray: boolean;
  readonly samples: readonly Sample[];
  readonly successes: readonly Sample[];
}

function sampleOf(replay: Replay, position: number): Sample {
  const { call, exchange } = replay.calls[position] as Replay["calls"][number];
  const request = requestOf(call, replay);
  const parsed = exchange.response_encoding === "text" ? parseJson(exchange.response_body) : undefined;
  const answer = isShallow(parsed) ? parsed : undefined;
  const isLegible = request !== undefined && answer === parsed;
  return { position, call, exchange, request: request ?? {}, answer, ok: isSuccess(exchange.status), isLegible };
}

const isBatch = ({ request: { body }, answer }: Sample): boolean =>
  isJsonArray(body) && body.length > 0 && body.every(isJsonObject) && ![...leavesOf(answer).values()].some(isJsonArray);

/** Each entity of an array as a call of its own, with its part of the answer. */
function singly(sample: Sample, takesArray: boolean): Sample[] {
  const { request, answer, call, ok } = sample;
  if (!ok || !isJsonArray(request.body)) return [sample];
  const sent = request.body;
  const [at, made] =
    [...leavesOf(answer, "", 1)].find(([, value]) => isJsonArray(value) && value.length === sent.length) ?? [];
  const isEchoed =
    call.method === "POST" &&
    isWrite(sample) &&
    sent.length > 0 &&
    [...sent, ...listOf(made ?? null)].every(isJsonObject);
  if (!takesArray && !isEchoed) return [sample];
  return sent.map((body, index) => ({
    ...sample,
    request: { ...request, body },
    answer: at === undefined ? answer : withValue(objectOr(answer), at, listOf(made)[index] ?? null),
  }));
}

export function endpointsOf(replay: Replay): Endpoint[] {
  const all = replay.calls.map((_each, position) => sampleOf(replay, position));
  return Array.from(
    grouped(all, ({ call }) => toolKey(call)),
    ([key, whole]) => {
      const { tool, method, path } = (whole[0] as Sample).call;
      const template = tool?.path_template ?? path;
      const words = routeWordsOf(template, tool?.operation?.name);
      const isRead = method === "LIST" || !whole.some(isWrite);
      const takesArray = !isRead && whole.some(({ ok }) => ok) && whole.every((each) => !each.ok || isBatch(each));
      const samples = whole.flatMap((each) => singly(each, takesArray));
      return {
        ...words,
        key,
        method,
        template: template.replace(/\{[^}]*\}/g, "{}").replace(/\/$/, "") + (tool?.operation?.name ?? ""),
        isRead,
        isLegible: tool !== null && samples.every((each) => each.isLegible),
        takesArray,
        samples,
        successes: samples.filter(({ ok }) => ok),
      };
    },
  );
}

/**
 * At most `most` of the items, evenly spaced, so that learning from a tool costs the same however
 * often it was called.
 */
export function spread<Item>(items: readonly Item[], most: number): readonly Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_each, index) => items[Math.floor((index * items.length) / most)] as Item);
}
