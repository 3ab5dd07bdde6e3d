import { type Branch, expectsItem, has, hasLifetime, isRefused, nextWords, type Place } from "./branch.ts";
import { compare, type Habits, habitsOf } from "./habits.ts";
import type { Sighting } from "./sightings.ts";
import { isPrefix, isReserved, isToken, isWord, splitSuffix } from "./spelling.ts";

/** What the known items of a place have in common, against which its other values are held. */
export interface Company {
  readonly values: ReadonlySet<string>;
  /** The items of other places. */
  readonly names: ReadonlySet<string>;
  readonly habits: Habits;
  readonly members: ReadonlySet<string>;
  readonly lists: ReadonlySet<string>;
  /** The words that follow them in paths. */
  readonly subRoutes: ReadonlySet<string>;
  /** People chose some of the identifiers, so a plain word may be one too. */
  readonly hasNames: boolean;
  /** Some end in a format or a verb, so a dot or a colon is no sign of a name. */
  readonly hasSuffixes: boolean;
  /** Their answers give their names, so an answer that gives another name is that of an alias such as `latest`. */
  readonly echoes: boolean;
}

const listsOf = (sightings: readonly Sighting[]): string[] =>
  sightings.filter(({ kind, topic }) => kind === "named" && topic).map(({ topic, member }) => `${topic} ${member}`);

export const companyOf = (items: readonly Branch[], names: ReadonlySet<string>): Company => ({
  values: new Set(items.map(({ value }) => value)),
  names,
  habits: habitsOf(items),
  members: new Set(items.flatMap(({ sightings }) => sightings.map(({ member }) => member))),
  lists: new Set(items.flatMap(({ sightings }) => listsOf(sightings))),
  subRoutes: new Set(items.flatMap((item) => [...nextWords(item)])),
  hasNames: items.some(({ step, value }) => !step.certain && !isToken(value)),
  hasSuffixes: items.some(({ step, value }) => step.certain?.suffix || step.value !== value),
  echoes: items.some((item) => has(item, "own")),
});

/** Spelled as the route words around it are not. */
function standsOut(value: string, { parent = "" }: Place, { hasNames, hasSuffixes }: Company): boolean {
  if (isReserved(value)) return isToken(value);
  if (!isWord(splitSuffix(value)[0])) return true;
  return hasNames && ((!hasSuffixes && !isWord(value)) || (/^\p{Lu}/u.test(value) && /^\p{Ll}/u.test(parent)));
}

/** An app may list its route words among its items, so where those are due the value's own calls must agree. */
const trustsList = (branch: Branch, { parent }: Place): boolean =>
  parent === undefined || !isPrefix(parent) || has(branch, "echoed") || [...nextWords(branch)].some(isReserved);

/** Whether a value with no proof of its own is one more item of the place. The first test that applies decides. */
export function joins(branch: Branch, place: Place, company: Company): boolean {
  const { value, step, sightings, uses } = branch;
  const { alike, unlike } = compare(branch, company.habits);
  if (unlike.length > alike.length) return false;

  const fits = alike.length > 0 || expectsItem(place);
  if (standsOut(value, place, company)) return fits;
  if (company.values.has(value) || (company.names.has(value) && alike.length > 0)) return true;
  if (branch.isAction) return false;
  if (listsOf(sightings).some((list) => company.lists.has(list)) && trustsList(branch, place)) return true;
  if (sightings.some(({ member }) => company.members.has(member)) && fits) return true;
  if (sightings.length > 0 && alike.length > 0) return true;
  if (isReserved(value)) return false;
  if (isRefused(branch)) return alike.length > 0 || (fits && company.hasNames);

  // From here on, nothing is known of the word but what was done with it.
  if (branch.isSection || (!company.hasNames && !step.guessed)) return false;
  if (hasLifetime(branch, place)) return true;
  if (expectsItem(place) && uses.every(({ next }) => next && company.subRoutes.has(next))) return true;
  if (alike.some(({ goesOn }) => goesOn)) return 2 * alike.length >= uses.length;
  if (company.echoes && alike.some(({ key, shape }) => key === "GET " && shape.length > 0)) return false;
  return uses.every((use) => alike.includes(use) || use.key === "DELETE ");
}
