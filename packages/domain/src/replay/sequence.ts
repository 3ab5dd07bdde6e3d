import { addTo } from "../lists/lists.ts";
import type { Answer, RecordedCall, Replay, RoutedCall } from "./call.ts";
import { isWrite } from "./writes.ts";

const NOT_RECORDED = "The recording holds no answer to this request.";
const STALE = "This was recorded only before a write that changed it. Record it again after that write.";

/** Where each recorded call stands in time, and where the writes that took effect do. */
interface Timeline {
  readonly positions: ReadonlyMap<RecordedCall, number>;
  readonly writes: ReadonlySet<RecordedCall>;
  readonly writePositions: readonly number[];
  /** By each path that the write touches. */
  readonly writePositionsAt: ReadonlyMap<string, readonly number[]>;
}

const trimmed = (path: string): string => (path.endsWith("/") ? path.slice(0, -1) : path);

function pathsAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}

/** A write plainly changes its own path and those above: an item, its list, and what they belong to. */
function touchedPaths(call: RoutedCall): string[] {
  const path = trimmed(call.path);
  return call.tool?.operation ? [] : [path, ...pathsAbove(path)];
}

function timelineOf(calls: readonly RecordedCall[]): Timeline {
  const positions = new Map(calls.map((each, position) => [each, position]));
  const writes = new Set(calls.filter((each) => each.exchange.status < 400 && isWrite(each)));
  const writePositions: number[] = [];
  const writePositionsAt = new Map<string, number[]>();
  for (const write of writes) {
    const position = positions.get(write) as number;
    writePositions.push(position);
    for (const path of touchedPaths(write.call)) addTo(writePositionsAt, path, position);
  }
  return { positions, writes, writePositions, writePositionsAt };
}

/** The index of the first item past `limit`, or the length. The items are in ascending order. */
export function firstAfter<Item>(items: readonly Item[], limit: number, position: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (position(items[middle] as Item) > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}

const hasBetween = (positions: readonly number[], from: number, to: number): boolean =>
  (positions[firstAfter(positions, from, Number)] ?? to) < to;

/**
 * Answers from the recording alone, and gives each episode its own place in it. Repeats of a request follow the
 * recorded sequence. A write moves the episode on to just after itself, and a read never passes a write by itself.
 */
export function openSequence(replay: Replay): () => (call: RoutedCall) => Answer {
  const { positions, writes, writePositions, writePositionsAt } = timelineOf(replay.calls);
  const at = (recorded: RecordedCall | undefined): number => positions.get(recorded as RecordedCall) as number;
  const polled = new Map<RecordedCall | undefined, boolean>();

  const changesByItself = (repeats: readonly RecordedCall[]): boolean =>
    repeats.some((each, index) => {
      const earlier = repeats[index - 1];
      const differs = earlier !== undefined && earlier.exchange.response_body !== each.exchange.response_body;
      return differs && !hasBetween(writePositions, at(earlier), at(each));
    });

  /** A job that is polled waits only for writes to its own path, not for whatever else the page sent meanwhile. */
  function awaitedWrites(call: RoutedCall, repeats: readonly RecordedCall[]): readonly number[] {
    if (call.tool?.operation) return writePositions;
    if (!polled.has(repeats[0])) polled.set(repeats[0], changesByItself(repeats));
    return polled.get(repeats[0]) ? (writePositionsAt.get(trimmed(call.path)) ?? []) : writePositions;
  }

  return () => {
    /** By a request's first match, the index of the match last served. */
    const served = new Map<RecordedCall, number>();
    const writtenAt = new Map<string, number>();
    const deletedAt = new Map<string, number>();
    let now = -1;

    function noteWrite(call: RoutedCall, position: number): void {
      now = Math.max(now, position);
      for (const path of touchedPaths(call)) writtenAt.set(path, Math.max(position, writtenAt.get(path) ?? -1));
      if (call.method === "DELETE") deletedAt.set(trimmed(call.path), position);
    }

    /** What lay below a deleted item went with it. */
    function isStale(call: RoutedCall, position: number): boolean {
      if (now <= position) return false;
      const path = trimmed(call.path);
      const changes = [writtenAt.get(path), ...pathsAbove(path).map((above) => deletedAt.get(above))];
      return changes.some((change = -1) => change > position);
    }

    /** A write elsewhere does not carry a read past a write to its own path that the episode skipped. */
    function currentRead(call: RoutedCall, repeats: readonly RecordedCall[]): number {
      const path = trimmed(call.path);
      const [own, written] = [writePositionsAt.get(path) ?? [], writtenAt.get(path) ?? -1];
      const skipped = own[firstAfter(own, written, Number)] ?? Number.POSITIVE_INFINITY;
      const [current, lastBefore] = [firstAfter(repeats, now, at), firstAfter(repeats, skipped, at) - 1];
      return skipped < now && lastBefore >= 0 && at(repeats[lastBefore]) > written ? lastBefore : current;
    }

    function nextRead(call: RoutedCall, repeats: readonly RecordedCall[], last: number): number {
      if (repeats.length === 1) return 0;
      const current = currentRead(call, repeats);
      if (last < current || last === repeats.length - 1) return Math.min(Math.max(last, current), repeats.length - 1);
      return hasBetween(awaitedWrites(call, repeats), at(repeats[last]), at(repeats[last + 1])) ? last : last + 1;
    }

    return (call) => {
      const repeats = replay.matches(call);
      const [first] = repeats;
      if (!first) return replay.unobserved(call, NOT_RECORDED);
      const last = served.get(first) ?? -1;
      const isWriting = isWrite(first);
      const index = isWriting ? Math.min(last + 1, repeats.length - 1) : nextRead(call, repeats, last);
      const match = repeats[index] as RecordedCall;
      if (repeats.length > 1) served.set(first, index);
      if (writes.has(match)) noteWrite(call, at(match));
      else if (!isWriting && isStale(call, at(match))) return replay.unobserved(call, STALE);
      return replay.answer(call, match);
    };
  };
}
