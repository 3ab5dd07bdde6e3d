import { addTo } from "../lists.ts";
import { mayBeTemplated } from "../stop-words.ts";
import { splitPath } from "../template.ts";
import { type Branch, compare, type Habits, habitsOf, type Place } from "./branch.ts";
import type { Sighting } from "./evidence.ts";
import {
  isCollection,
  isFreeText,
  isNaming,
  isPrefix,
  isReserved,
  isToken,
  isVersion,
  isWord,
  splitSuffix,
} from "./spelling.ts";
import { endsAt, succeeded } from "./trail.ts";

/** The statuses with which an app says that it has no such item, or that this is no valid identifier. */
const NO_SUCH_ITEM: ReadonlySet<number> = new Set([400, 404, 410, 422]);

const has = ({ sightings }: Branch, kind: Sighting["kind"]): boolean => sightings.some((each) => each.kind === kind);

/** `/users/…` and `/by-name/…` promise an identifier. */
const expectsItem = ({ parent }: Place): boolean => parent !== undefined && (isCollection(parent) || isNaming(parent));

const isRefused = ({ trails }: Branch): boolean =>
  trails.every(({ lines }) => lines.every(({ status }) => NO_SUCH_ITEM.has(status)));

/** What speaks for a literal although a body may mention it. */
function isRouteWord(branch: Branch, place: Place): boolean {
  const { step, trails } = branch;
  if (!mayBeTemplated(splitSuffix(step.value)[0])) return true;
  if (step.isKeyPart || has(branch, "own")) return false;
  if (isPrefix(step.value) && !expectsItem(place)) return true;
  // An API group, as in `/apis/batch/v1/jobs`.
  return trails.every(({ steps }) => steps.length > place.depth + 2 && isVersion(steps[place.depth + 1]?.value ?? ""));
}

/** The bodies, or a spelling that no route word has, settle it for this value alone. */
function isProven(branch: Branch, place: Place): boolean {
  const { value, sightings } = branch;
  if (branch.step.isKeyPart || has(branch, "own") || isFreeText(value)) return true;
  if (isToken(value) && expectsItem(place)) return true;
  if (isReserved(value)) return false;
  return !isWord(value) && sightings.length > 0;
}

/** It came into being with a PUT, or was gone after a DELETE. */
function hasLifetime({ trails }: Branch, { depth }: Place): boolean {
  const lines = trails.filter((trail) => endsAt(trail, depth)).flatMap((trail) => trail.lines);
  const deleted = lines.some((line) => line.method === "DELETE" && succeeded(line));
  return lines.some(({ method, status }) => (method === "PUT" && status === 201) || (deleted && status === 404));
}

/** A word that a list of the parent's topic names, or that names anything and stands where an item is expected. */
function isLikely(branch: Branch, place: Place, isFirst: boolean): boolean {
  if (isReserved(branch.value)) return false;
  if (has(branch, "listed") && place.parent !== undefined) return expectsItem(place) || !isCollection(branch.value);
  if (!isFirst || !expectsItem(place) || branch.isAction) return false;
  return (
    hasLifetime(branch, place) || branch.sightings.some(({ kind, member }) => kind !== "named" || isNaming(member))
  );
}

/** Values that one member holds, or that spelling merged, are items if they also behave alike. */
function kindred(branches: readonly Branch[], place: Place): Branch[] {
  const families = new Map<string | undefined, Branch[]>();
  for (const branch of branches) {
    const { value, step, sightings, isAction } = branch;
    if (isReserved(value) || (isAction && isWord(value))) continue;
    if (step.guessed) addTo(families, undefined, branch);
    // An index of the API lists its collections; only their own answers can show them to be items.
    const needsEcho = isCollection(value) && !expectsItem(place);
    const members = sightings.filter(({ kind }) => !needsEcho || kind === "echoed").map(({ member }) => member);
    for (const member of new Set(members)) addTo(families, member, branch);
  }
  return [...families.values()].flatMap((family) => {
    const habits = habitsOf(family);
    return family.filter((branch) => {
      const { alike, unlike } = compare(branch, habits);
      return alike.length > unlike.length;
    });
  });
}

/** What the items of a place have in common, against which the other values are held. */
interface Company {
  readonly habits: Habits;
  readonly members: ReadonlySet<string>;
  /** People chose some of the identifiers, so a plain word may be one too. */
  readonly hasNames: boolean;
  /** Their answers give their names, so an answer that gives another name is that of an alias such as `latest`. */
  readonly echoes: boolean;
}

const companyOf = (items: readonly Branch[]): Company => ({
  habits: habitsOf(items),
  members: new Set(items.flatMap(({ sightings }) => sightings.map(({ member }) => member))),
  hasNames: items.some(({ step, value }) => !step.certain && !isToken(value)),
  echoes: items.some((item) => has(item, "own")),
});

/** Whether a value with no proof of its own is one more item of the place. */
function joins(branch: Branch, place: Place, { habits, members, hasNames, echoes }: Company): boolean {
  const { value, step, sightings, uses } = branch;
  const { alike, unlike } = compare(branch, habits);
  if (unlike.length > alike.length) return false;
  const fits = alike.length > 0 || expectsItem(place);
  if (isToken(value) || (!isWord(splitSuffix(value)[0]) && !isReserved(value))) return fits;
  if (isReserved(value) || branch.isAction) return false;
  if (isRefused(branch)) return alike.length > 0 || (fits && hasNames);
  if (sightings.some(({ member }) => members.has(member))) return fits;
  if (alike.some(({ goesOn }) => goesOn)) return 2 * alike.length >= uses.length;
  if (sightings.length > 0 && alike.length > 0) return true;
  if (!hasNames && !step.guessed) return false;
  if (echoes && alike.some(({ key, shape }) => key === "GET " && shape.length > 0)) return false;
  return uses.every((use) => alike.includes(use) || use.key === "DELETE ");
}

/** The number in `/api/2/…`: it follows a mount point, never varies, and is never asked for by itself. */
export function isFixedVersion(branches: readonly Branch[], { parent, depth }: Place): boolean {
  const { step, trails, uses } = branches.find(({ step }) => step.certain) ?? {};
  if (!parent || !isPrefix(parent) || isVersion(parent) || !step || !/^\d\d?$/.test(step.text)) return false;
  const isFixed = trails?.every(({ lines }) => lines.every(({ path }) => splitPath(path)[depth] === step.text));
  return (
    branches.filter(({ step }) => step.certain).length === 1 &&
    isFixed === true &&
    uses?.every(({ goesOn }) => goesOn) === true
  );
}

/** The branches of a place whose values identify something. The others are literals. */
export function itemsAmong(branches: readonly Branch[], place: Place): Set<Branch> {
  const open = branches.filter((branch) => !branch.step.certain && !isRouteWord(branch, place));
  const items = new Set([
    ...branches.filter(({ step }) => step.certain),
    ...open.filter((each) => isProven(each, place)),
  ]);

  const likely = open.filter((branch) => !items.has(branch) && isLikely(branch, place, items.size === 0));
  const habits = habitsOf([...items, ...likely]);
  for (const branch of likely) {
    const { alike, unlike } = compare(branch, habits);
    if (alike.length >= unlike.length) items.add(branch);
  }
  for (const branch of kindred(open, place)) items.add(branch);
  if (items.size === 0) return items;

  const company = companyOf([...items]);
  for (const branch of open) if (!items.has(branch) && joins(branch, place, company)) items.add(branch);
  return items;
}
