import type { Answer, RecordedCall, Replay, RoutedCall } from "../../replay/call.ts";
import type { EpisodeState } from "../episode-state.ts";
import type { StateModel, ToolModel } from "../model.ts";
import { type Request, requestOf, toolKey } from "../request.ts";
import { answerModelled } from "./answer-modelled.ts";
import { addEntities, GROWTH_LIMIT_BYTES, GROWTH_LIMIT_TEXT, snapshotOf } from "./data-plane.ts";
import { type KnownTool, knownTools } from "./known-tools.ts";
import { locate, type Outcome } from "./locate.ts";
import { follow, isAsRecorded, isInStep, nextMatch, type Progress, scriptOf } from "./progress.ts";
import { growthOf } from "./table.ts";
import { commit, openWorld, sizeOf, tableOf, type World } from "./world.ts";

/** A refusal of the request's form holds in any state. */
const MALFORMED = new Set([405, 415, 422]);

interface Episode {
  readonly replay: Replay;
  readonly world: World;
  readonly progress: Progress;
  /** Topics after a recorded write whose whole effect is not known, each with the tool that made it. */
  readonly clouded: Map<string, string>;
}

function repeatWrite({ world, progress, clouded }: Episode, tool: ToolModel, topic: string, match: RecordedCall): void {
  const step = follow(progress, topic, match);
  if (!step) return;
  world.writes++;
  for (const [name, ...change] of step.changes) {
    // What it did to another collection holds only if that one is as it was then.
    if (name === topic || isAsRecorded(progress, name, step.call)) commit(world, name, change);
  }
  if (step.opaque) clouded.set(topic, tool.tool);
}

/** The recorded answer, if it was given in the state that the episode is in. */
function stillTrue(
  episode: Episode,
  tool: KnownTool,
  call: RoutedCall,
  matches: readonly RecordedCall[],
): Answer | undefined {
  const match = nextMatch(episode.progress, matches, tool.writes === null ? tool.related : tool.depends);
  if (!match) return undefined;
  if (tool.writes !== null) repeatWrite(episode, tool, tool.writes, match);
  const answer = episode.replay.answer(call, match);
  const isAssumed = !tool.behaviour && tool.writes === null && !isInStep(episode.progress, match);
  return isAssumed ? { ...answer, basis: "modelled" } : answer;
}

/** Whether the episode wrote to one of the topics. Under a parent, only a change to that very parent counts. */
function hasTouched(
  { world, progress }: Episode,
  { parent }: ToolModel,
  topics: readonly string[],
  request: Request | undefined,
): boolean {
  return topics.some((topic) => {
    if (!progress.followed.has(topic)) return false;
    const row = request && parent?.collection === topic ? locate(world, parent, request) : undefined;
    return !row || tableOf(world, topic).own.rows.has(row[0]);
  });
}

function modelled(episode: Episode, tool: KnownTool, request: Request, call: RoutedCall): Outcome | undefined {
  const { world, progress, clouded } = episode;
  const collection = tool.behaviour?.collection ?? "";
  const cloud = clouded.get(collection);
  if (cloud !== undefined) return { unknown: `The recording does not show all that ${cloud} did to "${collection}".` };
  const isStale = hasTouched(episode, tool, tool.mirrors, request);
  const outcome = answerModelled(world, isStale ? { parent: tool.parent, behaviour: null } : tool, request, call);
  if (!outcome || "unknown" in outcome || !outcome.changes) return outcome;
  const size = outcome.changes.reduce(
    (sum, change) => sum + growthOf(tableOf(world, collection), change),
    sizeOf(world),
  );
  if (size > GROWTH_LIMIT_BYTES) return { unknown: GROWTH_LIMIT_TEXT };
  for (const change of outcome.changes) commit(world, collection, change);
  world.writes++;
  progress.followed.set(collection, null);
  return outcome;
}

/** A match from another state, where nothing ties it to what differs. */
function assumedMatch(
  episode: Episode,
  tool: KnownTool,
  request: Request | undefined,
  matches: readonly RecordedCall[],
): RecordedCall | undefined {
  // A write that no read depends on, such as a login, has nothing to forget.
  if (tool.writes !== null) return tool.isHeard ? undefined : nextMatch(episode.progress, matches, []);
  return hasTouched(episode, tool, tool.mentions, request)
    ? undefined
    : nextMatch(episode.progress, matches, tool.depends);
}

function answer(episode: Episode, tool: KnownTool | undefined, call: RoutedCall): Answer {
  const { replay } = episode;
  if (!tool) return replay.unobserved(call, "The recording has no answer to this request.");
  const matches = replay.matches(call);
  const recorded = stillTrue(episode, tool, call, matches);
  if (recorded) return recorded;
  const [first] = matches;
  if (first && matches.every(({ exchange }) => MALFORMED.has(exchange.status))) return replay.answer(call, first);
  const request = requestOf(call, replay);
  const outcome = request && modelled(episode, tool, request, call);
  if (outcome && "answer" in outcome) return outcome.answer;
  const match = assumedMatch(episode, tool, request, matches);
  if (match) return { ...replay.answer(call, match), basis: "modelled" };
  const reason = first
    ? "This request was recorded, but in another state, and the model cannot work out its answer in this one."
    : "The recording has no answer to this request.";
  return replay.unobserved(call, outcome?.unknown ?? reason);
}

/**
 * Prepares what all episodes share. Each call of the result starts an episode, at a cost that does not
 * depend on the model.
 */
export function openState(model: StateModel, replay: Replay): () => EpisodeState {
  const script = scriptOf(model, replay);
  const tools = knownTools(model);
  return () => {
    const progress: Progress = { script, followed: new Map(), served: new Map() };
    const episode: Episode = { replay, world: openWorld(model), progress, clouded: new Map() };
    return {
      answer: (call) => answer(episode, tools.get(toolKey(call)), call),
      snapshot: () => ({ ...snapshotOf(episode.world), uncertain: [...episode.clouded.keys()] }),
      add(documents) {
        for (const name of addEntities(episode.world, documents)) progress.followed.set(name, null);
      },
    };
  };
}
