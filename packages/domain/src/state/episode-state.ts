import type { JsonObject } from "../json/json.ts";
import type { Answer, RoutedCall } from "../replay/call.ts";

/** One episode's layer over the shared start state. A reset makes a new one. */
export interface EpisodeState {
  answer(call: RoutedCall): Answer;
  /** The state, and what changed since the reset. */
  snapshot(): JsonObject;
  /** Loads all the entities of all the documents, or throws `invalid_request` and loads none. */
  add(documents: readonly JsonObject[]): void;
}

export interface ToolSupport {
  readonly tool: string;
  readonly support: "modelled" | "replayed" | "unsupported";
  /** What to record next to improve it. */
  readonly advice: string | null;
}
