import type { Answer, RecordedCall, Replay, RoutedCall } from "../../replay/call.ts";
import type { EpisodeState } from "../episode-state.ts";
import type { StateModel, ToolModel } from "../model.ts";
import { requestOf, toolKey } from "../request.ts";
import { answerModelled } from "./answer-modelled.ts";
import { addEntities, GROWTH_LIMIT_BYTES, GROWTH_LIMIT_TEXT, snapshotOf } from "./data-plane.ts";
import type { Outcome } from "./locate.ts";
import { follow, isAsRecorded, nextMatch, type Progress, scriptOf } from "./progress.ts";
import { growthOf } from "./table.ts";
import { commit, openWorld, sizeOf, tableOf, type World } from "./world.ts";

/** A refusal of the request's form holds in any state. */
const MALFORMED = new Set([405, 415, 422]);
/** Only an answer with a number or a list in it can count or list what a write changed. */
const MAY_COUNT = /(?:^|[:,])\s*[-\d[]/;

interface Episode {
  readonly replay: Replay;
  readonly world: World;
  readonly progress: Progress;
  /** Topics after a recorded write whose whole effect is not known, each with the tool that made it. */
  readonly clouded: Map<string, string>;
}

interface KnownTool extends ToolModel {
  readonly related: readonly string[];
  /** Some read depends on what it writes. */
  readonly isHeard: boolean;
  /** Other topics that its collection is a picture of, as a search index is. The model does not follow their writes. */
  readonly mirrors: readonly string[];
}

function knownTools({ tools }: StateModel): Map<string, KnownTool> {
  const heard = new Set(tools.flatMap((each) => (each.writes === null ? [...each.depends, ...each.mentions] : [])));
  const written = new Set(tools.map(({ writes }) => writes));
  return new Map(
    tools.map((each) => {
      const { behaviour, depends, mentions, writes } = each;
      const related = [...depends, ...mentions];
      const isSingleton = behaviour?.role === "read" && behaviour.keys.length === 0;
      const mirrored = isSingleton ? related : behaviour && !written.has(behaviour.collection) ? depends : [];
      const mirrors = mirrored.filter((topic) => topic !== behaviour?.collection);
      return [each.tool, { ...each, related, mirrors, isHeard: behaviour !== null || heard.has(writes ?? "") }];
    }),
  );
}

function repeatWrite({ world, progress, clouded }: Episode, tool: ToolModel, topic: string, match: RecordedCall): void {
  const step = follow(progress, topic, match);
  if (!step) return;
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
  const isAssumed = !tool.behaviour && tool.writes === null && hasStrayed(episode) && MAY_COUNT.test(answer.body);
  return isAssumed ? { ...answer, basis: "modelled" } : answer;
}

function hasStrayed({ progress }: Episode): boolean {
  for (const count of progress.followed.values()) if (count === null) return true;
  return false;
}

function modelled(
  { replay, world, progress, clouded }: Episode,
  { behaviour, mirrors }: KnownTool,
  call: RoutedCall,
): Outcome | undefined {
  const request = behaviour && requestOf(call, replay.incidentals);
  if (!behaviour || !request || mirrors.some((topic) => progress.followed.has(topic))) return undefined;
  const { collection } = behaviour;
  const cloud = clouded.get(collection);
  if (cloud !== undefined) return { unknown: `The recording does not show all that ${cloud} did to "${collection}".` };
  const outcome = answerModelled(world, behaviour, request, call);
  if ("unknown" in outcome || !outcome.change) return outcome;
  if (sizeOf(world) + growthOf(tableOf(world, collection), outcome.change) > GROWTH_LIMIT_BYTES)
    return { unknown: GROWTH_LIMIT_TEXT };
  commit(world, collection, outcome.change);
  progress.followed.set(collection, null);
  return outcome;
}

/** A recorded answer from another state, where nothing ties it to what differs. */
function assumed(
  { replay, progress }: Episode,
  tool: KnownTool,
  call: RoutedCall,
  matches: readonly RecordedCall[],
): Answer | undefined {
  // A write that no read depends on, such as a login, has nothing to forget.
  const isHarmless =
    tool.writes === null ? !tool.mentions.some((topic) => progress.followed.has(topic)) : !tool.isHeard;
  const match = isHarmless ? nextMatch(progress, matches, tool.writes === null ? tool.depends : []) : undefined;
  return match && { ...replay.answer(call, match), basis: "modelled" };
}

function answer(episode: Episode, tool: KnownTool | undefined, call: RoutedCall): Answer {
  const { replay } = episode;
  if (!tool) return replay.unobserved(call, "The recording has no answer to this request.");
  const matches = replay.matches(call);
  const recorded = stillTrue(episode, tool, call, matches);
  if (recorded) return recorded;
  const [first] = matches;
  if (first && matches.every(({ exchange }) => MALFORMED.has(exchange.status))) return replay.answer(call, first);
  const outcome = modelled(episode, tool, call);
  if (outcome && "answer" in outcome) return outcome.answer;
  const reason = first
    ? "This request was recorded, but in another state, and the model cannot work out its answer in this one."
    : "The recording has no answer to this request.";
  return assumed(episode, tool, call, matches) ?? replay.unobserved(call, outcome?.unknown ?? reason);
}

/** Prepares what all episodes share. Each call of the result starts an episode, at a cost that does not depend on the model. */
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
