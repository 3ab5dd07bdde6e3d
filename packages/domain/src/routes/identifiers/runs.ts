import { succeeded } from "../../capture/status.ts";
import { partition } from "../../lists/lists.ts";
import type { Parameter } from "../route.ts";
import { mayBeTemplated } from "../stop-words.ts";
import type { Place } from "./branch.ts";
import { observedParameter } from "./parameter.ts";
import { type Sighting, type Sightings, sightingsOf } from "./sightings.ts";
import { isCollection, isNaming, isPrefix, isReserved, isWord } from "./spelling.ts";
import { endsAt, type Step, type Trail, valueBefore } from "./trail.ts";

/** Segments of a trail, from a place on, that a body gives as one name: `docs/setup.md`, `birch/notes`. */
interface Run {
  readonly trail: Trail;
  readonly values: readonly string[];
  readonly sightings: readonly Sighting[];
}

const READS_OR_ACTS: ReadonlySet<string> = new Set(["GET", "POST"]);

const valuesFrom = ({ steps }: Trail, depth: number): string[] => steps.slice(depth).map(({ value }) => value);

const isName = ({ member }: Sighting): boolean => isNaming(member);
const isBare = ({ member }: Sighting): boolean => member === "";

/** The longest run that starts at the depth. A folder that a list marks with a slash counts as one. */
function longestRun(trail: Trail, depth: number, known: Sightings): Run | undefined {
  const rest = valuesFrom(trail, depth);
  if (isPrefix(rest[0] as string)) return undefined;
  const befores = [valueBefore(trail, depth)];
  for (let length = rest.length; length > 0; length--) {
    const values = rest.slice(0, length);
    const text = values.join("/");
    const folders = sightingsOf(known, `${text}/`).filter(isBare);
    const sightings = [...sightingsOf(known, text, befores).filter(isName), ...folders];
    if (sightings.length > 0) return { trail, values, sightings };
  }
  return undefined;
}

/** The words that name a sub-route after the value, as `checkpoints` does in `notes/a.md/checkpoints`. */
function tailWords(runs: readonly Run[], depth: number): Set<string> {
  const firstAfter = new Map<string, string>();
  const words = new Set<string>();
  for (const { trail, values } of runs) {
    const word = trail.steps[depth + values.length]?.value ?? "";
    if (!isWord(word) || !trail.lines.some(succeeded)) continue;
    const value = values.join("/");
    const followsFile = /\.\w+$/.test(value);
    if (followsFile || !mayBeTemplated(word) || (firstAfter.get(word) ?? value) !== value) words.add(word);
    firstAfter.set(word, value);
  }
  return words;
}

const isMarkedWord = (text = ""): boolean => isReserved(text) && isWord(text);

/** A marked word is a value only where its own answer says so: some list may name the route itself. */
const isCredible = ({ values, sightings }: Run): boolean =>
  values.length > 1 || !isMarkedWord(values[0]) || sightings.some(({ kind }) => kind === "own");

function spanLengths({ trails, depth }: Place, runs: readonly Run[]): Map<Trail, number> {
  const known = new Map(runs.map(({ trail, values }) => [trail, values.length]));
  const heads = new Set(runs.filter(isCredible).map(({ values }) => values[0]));
  const echoes = runs.some(({ sightings }) => sightings.some(({ kind }) => kind === "own"));
  const tails = tailWords(runs, depth);
  const lengths = new Map<Trail, number>();
  for (const trail of trails) {
    const values = valuesFrom(trail, depth);
    const head = values[0] as string;
    // Where values are repeated in their answers, a word that was answered and not repeated is a route of its own.
    const isSilent =
      echoes &&
      isWord(head) &&
      READS_OR_ACTS.has(trail.route.method) &&
      endsAt(trail, depth) &&
      trail.lines.some(succeeded);
    if (!heads.has(head) && (isSilent || isMarkedWord(head) || !mayBeTemplated(head))) continue;
    if (values.at(-1) === "") values.pop();
    const tail = values.findIndex((value, index) => index >= (known.get(trail) ?? 1) && tails.has(value));
    lengths.set(trail, tail < 0 ? values.length : tail);
  }
  return lengths;
}

/** Collections and their items take turns, as in `projects/shop/topics/mail`. */
const alternates = ({ values }: Run): boolean =>
  values.length % 2 === 0 && values.every((value, index) => index % 2 === 1 || isCollection(value));

/** Marks the segments of each run that are identifiers. */
function withKeyParts(place: Place, runs: readonly Run[], isPart: (index: number) => boolean): Place {
  const lengths = new Map(runs.map(({ trail, values }) => [trail, values.length]));
  const marked = (trail: Trail): Trail => {
    const steps = trail.steps.map((step, at) => {
      const index = at - place.depth;
      return index >= 0 && index < (lengths.get(trail) ?? 0) && isPart(index) ? { ...step, isKeyPart: true } : step;
    });
    return { ...trail, steps };
  };
  return { ...place, trails: place.trails.map(marked) };
}

function withSpan(trail: Trail, depth: number, length: number, certain: Parameter): Trail {
  const step = { ...(trail.steps[depth] as Step), key: "{*}", certain };
  return { ...trail, steps: trail.steps.toSpliced(depth, length, step) };
}

/** Where the identifiers at a place hold slashes, marks each as a composite key, or makes one step of it. */
export function joinRuns(place: Place, known: Sightings): Place {
  const { trails, depth, parent } = place;
  if (trails[0]?.steps.some(({ certain }) => certain?.spans)) return place;
  const runs = trails.flatMap((trail) => longestRun(trail, depth, known) ?? []);
  const [long, short] = partition(runs, ({ values }) => values.length > 1);
  const folders = short.filter(({ sightings }) => sightings.some(isBare));
  if (long.length + folders.length === 0) return place;

  const sightings = [...new Set([...long, ...folders].flatMap((run) => run.sightings))];
  const members = new Set(sightings.map(({ member }) => member));
  // One member holds values of several lengths, or a list shows that there are folders.
  const isWhole = (run: Run): boolean =>
    run.sightings.some(({ kind, member }) => kind === "own" && members.has(member));
  const varies = folders.length > 0 || short.some(isWhole);

  const followsPrefix = parent !== undefined && isPrefix(parent);
  if (!varies && ![...members].some((member) => /path$/i.test(member))) {
    const hasNamedParts = ({ trail, values }: Run): boolean =>
      values.every((value, index) =>
        sightingsOf(known, value, [valueBefore(trail, depth + index)]).some(
          (each) => isName(each) || each.kind === "echoed",
        ),
      );
    const arePairs = long.every(({ values }) => values.length === 2);
    if (arePairs && long.some(hasNamedParts)) return withKeyParts(place, long, () => true);
    if (followsPrefix && long.every(alternates)) return withKeyParts(place, long, (index) => index % 2 === 1);
  }

  // A menu gives the paths of pages, and an envelope that of the request: neither makes the whole API one route.
  if (followsPrefix || (!varies && sightings.every(({ kind }) => kind === "named"))) return place;
  const parameter = { ...observedParameter(sightings, []), spans: true };
  const lengths = spanLengths(place, runs);
  const spanned = (trail: Trail): Trail => {
    const length = lengths.get(trail);
    return length ? withSpan(trail, depth, length, parameter) : trail;
  };
  return { ...place, trails: trails.map(spanned) };
}
