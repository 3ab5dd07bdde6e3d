import { grouped } from "../../lists/lists.ts";
import type { RecordedCall, Replay } from "../../replay/call.ts";
import { firstAfter } from "../../replay/sequence.ts";
import type { StateModel, Step } from "../model.ts";

/** The recording's writes, topic by topic. All episodes share it. */
export interface Script {
  readonly steps: ReadonlyMap<string, readonly Step[]>;
  /** The collections that were written to. */
  readonly written: readonly string[];
  readonly positions: ReadonlyMap<RecordedCall, number>;
}

/** How far an episode has followed the recording. */
export interface Progress {
  readonly script: Script;
  /** For each topic that was written to: the number of recorded writes repeated in order, or `null` after any other. */
  readonly followed: Map<string, number | null>;
  /** For each request, by its first match: the position of the answer that it got last. */
  readonly served: Map<RecordedCall, number>;
}

export const scriptOf = (model: StateModel, replay: Replay): Script => ({
  steps: grouped(model.steps, ({ topic }) => topic),
  written: model.collections.map(({ name }) => name).filter((name) => model.steps.some(({ topic }) => topic === name)),
  positions: new Map(replay.calls.map((each, position) => [each, position])),
});

/** The positions between which the recording had these topics in the state that the episode has them in. */
function windowOf({ script, followed }: Progress, topics: readonly string[]): [number, number] | undefined {
  let [after, until] = [-1, Number.POSITIVE_INFINITY];
  for (const topic of topics) {
    const [count = 0, steps = []] = [followed.get(topic), script.steps.get(topic)];
    if (count === null) return undefined;
    after = Math.max(after, steps[count - 1]?.call ?? -1);
    until = Math.min(until, steps[count]?.call ?? until);
  }
  return [after, until];
}

const positionOf = ({ script }: Progress, match: RecordedCall): number => script.positions.get(match) ?? -1;

const countUpTo = (progress: Progress, matches: readonly RecordedCall[], position: number): number =>
  firstAfter(matches, position, (match) => positionOf(progress, match));

/** The next match that was recorded with these topics as they are now; the last such, once they run out. */
export function nextMatch(
  progress: Progress,
  matches: readonly RecordedCall[],
  topics: readonly string[],
): RecordedCall | undefined {
  const window = matches.length > 0 ? windowOf(progress, topics) : undefined;
  if (!window) return undefined;
  const [start, end] = [countUpTo(progress, matches, window[0]), countUpTo(progress, matches, window[1])];
  if (end - start <= 1) return start < end ? matches[start] : undefined;
  const first = matches[0] as RecordedCall;
  const next = Math.max(start, countUpTo(progress, matches, progress.served.get(first) ?? -1));
  const match = matches[Math.min(next, end - 1)] as RecordedCall;
  progress.served.set(first, positionOf(progress, match));
  return match;
}

/** Counts the match as followed if it is the topic's next recorded write, and gives that write. */
export function follow(progress: Progress, topic: string, match: RecordedCall): Step | undefined {
  const count = progress.followed.get(topic) ?? 0;
  const step = progress.script.steps.get(topic)?.[count];
  if (step?.call !== positionOf(progress, match)) return undefined;
  progress.followed.set(topic, count + 1);
  return step;
}

export function isAsRecorded(progress: Progress, topic: string, position: number): boolean {
  const window = windowOf(progress, [topic]);
  return window !== undefined && window[0] < position && position < window[1];
}

/**
 * Whether the episode has made no write that the recording had not made before the match, and all those
 * to collections that it had. It need not have logged in, or sent its telemetry.
 */
export function isInStep(progress: Progress, match: RecordedCall): boolean {
  const position = positionOf(progress, match);
  const [lastMade = position] = windowOf(progress, [...progress.followed.keys()]) ?? [];
  return lastMade < position && progress.script.written.every((topic) => isAsRecorded(progress, topic, position));
}
