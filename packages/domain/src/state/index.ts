export type { EpisodeState, ToolSupport } from "./episode-state.ts";
