export { openState } from "./answer/open-state.ts";
export { describeState, toolSupport } from "./describe-state.ts";
export type { EpisodeState, ToolSupport } from "./episode-state.ts";
export { learnState } from "./learn-state.ts";
export type { StateModel } from "./model.ts";
