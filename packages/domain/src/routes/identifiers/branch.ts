import { addTo } from "../lists.ts";
import { type Evidence, type Sighting, sightingsOf } from "./evidence.ts";
import { areAlike, type Shape } from "./shape.ts";
import { splitSuffix } from "./spelling.ts";
import { endsAt, type Step, type Trail } from "./trail.ts";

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
  /** The step's value, without its suffix if the bodies know it only so. */
  readonly value: string;
  readonly sightings: readonly Sighting[];
  /** What was done with the value, and how it answered. */
  readonly uses: readonly Use[];
  /** It is only ever the end of a POST, as an operation is. */
  readonly isAction: boolean;
}

export interface Use {
  /** The method and the rest of the path. */
  readonly key: string;
  readonly shape: Shape;
  /** A literal follows the value. */
  readonly goesOn: boolean;
}

const NO_SHAPE: Shape = [];

function useOf(trail: Trail, depth: number, { shapes }: Evidence): Use {
  const rest = trail.steps.slice(depth + 1).filter(({ text }) => text !== "");
  return {
    key: `${trail.route.method} ${rest.map(({ key }) => key).join("/")}`,
    shape: shapes.get(trail.lines) ?? NO_SHAPE,
    goesOn: rest.some(({ certain }) => !certain),
  };
}

export function branchesAt({ trails, depth }: Place, evidence: Evidence): Branch[] {
  const byKey = new Map<string, Trail[]>();
  for (const trail of trails) addTo(byKey, (trail.steps[depth] as Step).key, trail);
  return Array.from(byKey.values(), (trails) => {
    const steps = trails.map((trail) => trail.steps[depth] as Step);
    const step = steps.find(({ isKeyPart }) => isKeyPart) ?? steps.find(({ guessed }) => guessed) ?? (steps[0] as Step);
    const befores = [...new Set(trails.map((trail) => trail.steps[depth - 1]?.value ?? ""))];
    const [stem] = splitSuffix(step.value);
    const value = evidence.sightings.has(step.value) || !evidence.sightings.has(stem) ? step.value : stem;
    return {
      step,
      trails,
      value,
      sightings: step.certain ? [] : sightingsOf(evidence, value, befores),
      uses: trails.map((trail) => useOf(trail, depth, evidence)),
      isAction: trails.every((trail) => trail.route.method === "POST" && endsAt(trail, depth)),
    };
  });
}

/** The branches that answered each use, by shape. Equal shapes are one object, so there are few. */
export type Habits = ReadonlyMap<string, ReadonlyMap<Shape, readonly Branch[]>>;

const MOST_SHAPES = 32;

export function habitsOf(branches: readonly Branch[]): Habits {
  const habits = new Map<string, Map<Shape, Branch[]>>();
  for (const branch of branches) {
    for (const { key, shape } of branch.uses) {
      const shapes = habits.get(key) ?? new Map<Shape, Branch[]>();
      habits.set(key, shapes);
      if (shapes.has(shape) || shapes.size < MOST_SHAPES) addTo(shapes, shape, branch);
    }
  }
  return habits;
}

/** Of a branch's uses that others share, those that answered as theirs did and those that did not. */
export function compare(branch: Branch, habits: Habits): { alike: Use[]; unlike: Use[] } {
  const alike: Use[] = [];
  const unlike: Use[] = [];
  for (const use of branch.uses) {
    const others = [...(habits.get(use.key) ?? [])].filter(([, owners]) => owners.some((owner) => owner !== branch));
    const shown = others.map(([shape]) => shape).filter((shape) => shape.length > 0);
    if (others.length === 0) continue;
    (shown.length === 0 || shown.some((shape) => areAlike(shape, use.shape)) ? alike : unlike).push(use);
  }
  return { alike, unlike };
}
