import { succeeded } from "../../capture/status.ts";
import { addTo } from "../../lists/lists.ts";
import { snakeCase } from "../words.ts";
import type { Evidence } from "./evidence.ts";
import { membersOf, type Shape } from "./shape.ts";
import { type Sighting, sightingsOf } from "./sightings.ts";
import { isCollection, isNaming, isWord, splitSuffix } from "./spelling.ts";
import { endsAt, type Step, type Trail, valueBefore } from "./trail.ts";

/** Trails that are one route so far, whatever their methods, and the depth at which they may part. */
export interface Place {
  readonly trails: readonly Trail[];
  readonly depth: number;
  /** The literal that leads here: empty at the root, and absent after a parameter. */
  readonly parent?: string;
}

/** The trails that have one value at a place. */
export interface Branch {
  readonly step: Step;
  readonly trails: readonly Trail[];
  /** The step's value, without its suffix if the recording knows it only so. */
  readonly value: string;
  readonly sightings: readonly Sighting[];
  /** What was done with the value, and how it answered. */
  readonly uses: readonly Use[];
  /** It is only ever the end of a POST, as an operation is. */
  readonly isAction: boolean;
  /** It spells a member of the parent's own answer, as `stop-words` does `stopWords`. */
  readonly isSection: boolean;
}

export interface Use {
  /** The method and the rest of the path. */
  readonly key: string;
  readonly shape: Shape;
  /** A literal follows the value. */
  readonly goesOn: boolean;
  /** The segment that follows the value, if it is spelled as a route word. */
  readonly next: string | undefined;
}

const NO_SHAPE: Shape = [];

function useOf(trail: Trail, depth: number, { shapes }: Evidence): Use {
  const rest = trail.steps.slice(depth + 1).filter(({ text }) => text !== "");
  return {
    key: `${trail.route.method} ${rest.map(({ key }) => key).join("/")}`,
    shape: shapes.get(trail.lines) ?? NO_SHAPE,
    goesOn: rest.some(({ certain }) => !certain),
    next: rest[0] && !rest[0].certain && isWord(rest[0].value) ? rest[0].value : undefined,
  };
}

/** The member names in what the path up to a place answers, in snake case. */
export function parentMembers({ trails, depth }: Place, { shapes }: Evidence): Set<string> {
  const reads = trails.filter((trail) => trail.route.method === "GET" && endsAt(trail, depth - 1));
  const outlines = new Set(reads.map(({ lines }) => shapes.get(lines) ?? NO_SHAPE));
  return new Set([...outlines].flatMap(membersOf).map(snakeCase));
}

export function branchesAt({ trails, depth }: Place, evidence: Evidence, sections: ReadonlySet<string>): Branch[] {
  const byKey = new Map<string, Trail[]>();
  for (const trail of trails) addTo(byKey, (trail.steps[depth] as Step).key, trail);
  return Array.from(byKey.values(), (trails) => {
    const steps = trails.map((trail) => trail.steps[depth] as Step);
    const step = steps.find(({ isKeyPart }) => isKeyPart) ?? steps.find(({ guessed }) => guessed) ?? (steps[0] as Step);
    const befores = [...new Set(trails.map((trail) => valueBefore(trail, depth)))];
    const sighted = (value: string): Sighting[] =>
      step.certain ? [] : sightingsOf(evidence.sightings, value, befores);
    const whole = sighted(step.value);
    const [stem, suffix] = splitSuffix(step.value);
    const isSuffixed = suffix !== "" && whole.length === 0 && (byKey.has(stem) || sighted(stem).length > 0);
    return {
      step,
      trails,
      value: isSuffixed ? stem : step.value,
      sightings: isSuffixed ? sighted(stem) : whole,
      uses: trails.map((trail) => useOf(trail, depth, evidence)),
      isAction: trails.every((trail) => trail.route.method === "POST" && endsAt(trail, depth)),
      isSection: sections.size > 0 && isWord(step.value) && sections.has(snakeCase(step.value)),
    };
  });
}

/** The statuses with which an app says that it has no such item, or that this is no valid identifier. */
const NO_SUCH_ITEM: ReadonlySet<number> = new Set([400, 404, 410, 422]);

export const has = ({ sightings }: Branch, kind: Sighting["kind"]): boolean =>
  sightings.some((each) => each.kind === kind);

/** `/users/…` and `/by-name/…` promise an identifier. */
export const expectsItem = ({ parent }: Place): boolean =>
  parent !== undefined && (isCollection(parent) || isNaming(parent));

export const nextWords = ({ uses }: Branch): Set<string> => new Set(uses.flatMap(({ next }) => next ?? []));

export const isRefused = ({ trails }: Branch): boolean =>
  trails.every(({ lines }) => lines.every(({ status }) => NO_SUCH_ITEM.has(status)));

export const answered = (branches: readonly Branch[]): Branch[] =>
  branches.filter((branch) => branch.step.text !== "" && !isRefused(branch));

/** It came into being with a PUT, or was gone after a DELETE. */
export function hasLifetime({ trails }: Branch, { depth }: Place): boolean {
  const lines = trails.filter((trail) => endsAt(trail, depth)).flatMap((trail) => trail.lines);
  const deleted = lines.some((line) => line.method === "DELETE" && succeeded(line));
  return lines.some(({ method, status }) => (method === "PUT" && status === 201) || (deleted && status === 404));
}
