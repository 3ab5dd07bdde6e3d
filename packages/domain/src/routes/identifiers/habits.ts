import { addTo } from "../../lists/lists.ts";
import type { Branch, Use } from "./branch.ts";
import { areAlike, isHollow, type Shape } from "./shape.ts";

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
    const matches = shown.filter((shape) => areAlike(shape, use.shape));
    // An empty answer fits a full one without being like it. A shared sub-route or write is a likeness in itself.
    const isBareRead = use.key === "GET " && shown.length > 0;
    const showsNothing = isBareRead && (isHollow(use.shape) ? !shown.every(isHollow) : matches.every(isHollow));
    if (shown.length > 0 && matches.length === 0) unlike.push(use);
    else if (!showsNothing) alike.push(use);
  }
  return { alike, unlike };
}
