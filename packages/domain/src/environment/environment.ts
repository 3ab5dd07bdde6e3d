import { CharadeError } from "../errors/charade-error.ts";
import type { JsonObject } from "../json/json.ts";
import { answerCall } from "../replay/batches.ts";
import type { Answer, Call, Replay, RoutedCall } from "../replay/call.ts";
import { createReplay } from "../replay/create-replay.ts";
import { openSequence } from "../replay/sequence.ts";
import { type EpisodeState, openState, type ToolSupport, toolSupport } from "../state/index.ts";
import { createCallLog } from "./call-log.ts";
import type { EnvironmentData } from "./environment-data.ts";
import type { EnvironmentTool } from "./tool-definition.ts";

/** The episode behind the paths with no prefix. */
export const DEFAULT_EPISODE = "default";
export const MOST_EPISODES = 10_000;

/** One agent's run: its own state, and a log of its calls. */
export interface Episode extends EpisodeState {
  /** Like `answer`, for a call that is not routed yet, and may be a batch. */
  request(call: Call): Answer;
}

export interface Environment {
  readonly name: string;
  readonly tools: readonly EnvironmentTool[];
  readonly support: readonly ToolSupport[];
  readonly replay: Replay;
  /** Made on first use. Past the limit, it throws `resource_constraint`. */
  episode(name: string): Episode;
  /** The episode's next use starts afresh, so this is also how it is reset. */
  drop(name: string): void;
}

function replayOnlyState(replay: Replay): () => EpisodeState {
  const startSequence = openSequence(replay);
  const add = (): never => {
    throw new CharadeError(
      "unsupported",
      "replay_only",
      "A replay has no state to add to. Serve without --replay-only.",
    );
  };
  return () => ({ answer: startSequence(), snapshot: () => ({}), add });
}

function replaySupport(tools: readonly EnvironmentTool[], replay: Replay): ToolSupport[] {
  const answered = new Set(replay.calls.map(({ call }) => call.tool));
  return tools.map((tool) =>
    answered.has(tool)
      ? { tool: tool.name, support: "replayed", advice: null }
      : {
          tool: tool.name,
          support: "unsupported",
          advice: "Record it again with response bodies saved and the cache off.",
        },
  );
}

function startEpisode(state: EpisodeState, replay: Replay): Episode {
  const log = createCallLog(replay.incidentals);
  const answer = (call: RoutedCall): Answer => {
    const answered = state.answer(call);
    log.note(call, answered);
    return answered;
  };
  return {
    answer,
    request: (call) => answerCall(call, replay.route, answer),
    snapshot: (): JsonObject => ({ ...state.snapshot(), ...log.read() }),
    add: (documents) => state.add(documents),
  };
}

export function openEnvironment(data: EnvironmentData, { replayOnly = data.replay_only } = {}): Environment {
  const replay = createReplay(data.tools, data.exchanges);
  const startState = replayOnly ? replayOnlyState(replay) : openState(data.state, replay);
  const episodes = new Map<string, Episode>();

  function start(name: string): Episode {
    if (name !== DEFAULT_EPISODE && episodes.size - Number(episodes.has(DEFAULT_EPISODE)) >= MOST_EPISODES) {
      const message = `${MOST_EPISODES} episodes are live, which is the limit. DELETE /_charade/episodes/<name> drops one.`;
      throw new CharadeError("resource_constraint", "episode_count", message);
    }
    const episode = startEpisode(startState(), replay);
    episodes.set(name, episode);
    return episode;
  }

  return {
    name: data.name,
    tools: data.tools,
    replay,
    support: replayOnly ? replaySupport(data.tools, replay) : toolSupport(data.state),
    episode: (name) => episodes.get(name) ?? start(name),
    drop: (name) => void episodes.delete(name),
  };
}
