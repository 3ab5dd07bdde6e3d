import { isSuccess } from "../capture/status.ts";
import { DEFAULT_EPISODE, type Environment } from "../environment/environment.ts";
import { toolArguments } from "../environment/tool-arguments.ts";
import { toolCall } from "../environment/tool-call.ts";
import type { EnvironmentTool } from "../environment/tool-definition.ts";
import type { Json, JsonObject } from "../json/json.ts";
import type { RecordedCall } from "../replay/call.ts";
import { bodyValue } from "./reply.ts";

const MOST_READS = 20;
/** A longer answer is checked by its status alone, so that the verifier stays fit to read. */
const LONGEST_TEXT = 1000;

export interface SmokeRead {
  readonly tool: string;
  readonly arguments: JsonObject;
  readonly answer: { readonly status: number; readonly body?: Json };
}

/** Only a read that the start state answers as recorded, however often it is asked. */
function steadyRead(environment: Environment, tool: EnvironmentTool, { call, exchange }: RecordedCall): SmokeRead[] {
  const [given, body] = [toolArguments(tool, call), exchange.response_body ?? ""];
  const isSteady = environment.replay.matches(call).every(() => {
    const answer = environment.episode(DEFAULT_EPISODE).answer(toolCall(tool, given));
    return answer.status === exchange.status && answer.body === body;
  });
  environment.drop(DEFAULT_EPISODE);
  const answer = { status: exchange.status, ...(body.length <= LONGEST_TEXT && { body: bodyValue(body) }) };
  return isSteady ? [{ tool: tool.name, arguments: given, answer }] : [];
}

/** The first successful read of each tool, with the app's own answer, for a bundle's verifier to repeat. */
export function smokeReads(environment: Environment): SmokeRead[] {
  const untried = new Map(environment.tools.map((tool) => [tool.name, tool]));
  const reads: SmokeRead[] = [];
  for (const recorded of environment.replay.calls) {
    const tool = untried.get(recorded.call.tool?.name ?? "");
    const isShort = (recorded.call.body?.length ?? 0) <= LONGEST_TEXT;
    if (!tool?.annotations.readOnlyHint || !isShort || !isSuccess(recorded.exchange.status)) continue;
    untried.delete(tool.name);
    if (reads.push(...steadyRead(environment, tool, recorded)) === MOST_READS) break;
  }
  return reads;
}
