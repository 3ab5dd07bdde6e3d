import type { Tool } from "../manifest/manifest.ts";
import type { Replay } from "../replay/call.ts";
import { checkModel } from "./check/check-model.ts";
import { learnModel } from "./learn/learn-model.ts";
import type { StateModel, ToolModel } from "./model.ts";
import { isToolName } from "./request.ts";

const unanswered = (tool: string): ToolModel => ({
  tool,
  writes: null,
  depends: [],
  mentions: [],
  parent: null,
  behaviour: null,
  recorded: 0,
  checked: 0,
  reproduced: 0,
});

/** Learns a model from the recording, and keeps of it what reproduces the recording. */
export function learnState(tools: readonly Tool[], replay: Replay): StateModel {
  const model = checkModel(learnModel(replay), replay);
  const learned = new Map(model.tools.map((each) => [each.tool, each]));
  const routes = model.tools.filter(({ tool }) => !isToolName(tool));
  return { ...model, tools: [...tools.map(({ name }) => learned.get(name) ?? unanswered(name)), ...routes] };
}
