import type { Exchange } from "../capture/exchange.ts";
import { parseQuery } from "../capture/url-text.ts";
import type { Environment } from "../environment/environment.ts";
import { toolArguments } from "../environment/tool-arguments.ts";
import { type EnvironmentTool, isRequired } from "../environment/tool-definition.ts";
import type { JsonObject } from "../json/json.ts";
import { learnCacheBusters } from "../replay/cache-busters.ts";
import type { RecordedCall, RoutedCall } from "../replay/call.ts";
import type { Outcome } from "./agreement.ts";
import { firstDifference, type KnownIds, subjectOf } from "./compare-answers.ts";
import { createIdMap, generatedIn } from "./id-map.ts";
import type { Reply } from "./reply.ts";

/** Makes a call as an agent would. Gives a text where the tool refuses its arguments. */
export type CallTool = (tool: EnvironmentTool, given: JsonObject) => Promise<Reply | string>;

export interface Recordings {
  /** The one that the environment was built from. */
  readonly own: readonly Exchange[];
  /** The one whose answers are expected, which may be the same. */
  readonly expected: readonly Exchange[];
}

const unmade = (recorded: RecordedCall, expected: string, actual: string): Outcome => ({
  recorded,
  basis: "unobserved",
  difference: { at: "request", expected, actual },
});

/** The least that a tool accepts, for one that the recording at hand never calls. */
export const sampleArguments = (tool: EnvironmentTool): JsonObject =>
  Object.fromEntries(
    tool.arguments
      .filter(isRequired)
      .map(({ key, name }) => [key, tool.parameters.find((each) => each.name === name)?.observed_values[0] || "1"]),
  );

/** Gives a function to hand each recorded call to, in time order. It makes the call, and judges the reply. */
export function openComparison(
  { tools, replay }: Environment,
  { own, expected }: Recordings,
  callTool: CallTool,
): (recorded: RecordedCall) => Promise<Outcome> {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const [isOurs, isTheirs] = [generatedIn(own), generatedIn(expected)];
  const ids: KnownIds = { map: createIdMap(), areNew: (real, ours) => !isOurs(real) && !isTheirs(ours) };
  const isTheirCacheBuster = learnCacheBusters(expected);
  const { isCredential, isCacheBuster } = replay.incidentals;

  function withOurIds(recorded: RecordedCall): RoutedCall {
    const { call } = recorded;
    const subject = subjectOf(recorded);
    const translate = (text: string): string => ids.map.translate(text, subject);
    const pathValues = replay.route({ ...call, path: translate(call.path) }).pathValues;
    const body = call.body && translate(call.body);
    return {
      ...call,
      query: translate(call.query),
      body,
      pathValues: pathValues.size > 0 ? pathValues : call.pathValues,
    };
  }

  /** Leaving it out would compare the answers to two different questions. */
  const unknownQuery = (tool: EnvironmentTool, { query }: RoutedCall): string | undefined =>
    parseQuery(query).find((pair) => {
      const [name] = pair;
      const isTaken = tool.arguments.some((each) => each.in === "query" && each.name === name);
      const isFixed = tool.fixed_query.some(([fixed]) => fixed === name);
      return !(isTaken || isFixed || isCredential(name) || isCacheBuster(pair) || isTheirCacheBuster(pair));
    })?.[0];

  return async (recorded) => {
    const tool = byName.get(recorded.call.tool?.name ?? "");
    if (!tool) return unmade(recorded, "a tool", "none");
    const unknown = unknownQuery(tool, recorded.call);
    if (unknown !== undefined) return unmade(recorded, `an argument for ${JSON.stringify(unknown)}`, "none");
    const reply = await callTool(tool, toolArguments(tool, withOurIds(recorded)));
    if (typeof reply === "string") return unmade(recorded, "an answer", reply);
    return { recorded, basis: reply.basis, difference: firstDifference(recorded, reply, ids) };
  };
}
