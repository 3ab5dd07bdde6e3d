import { addTo, partition } from "../../lists/lists.ts";
import { mayBeTemplated } from "../stop-words.ts";
import { splitPath } from "../template.ts";
import { answered, type Branch, expectsItem, has, hasLifetime, isRefused, nextWords, type Place } from "./branch.ts";
import { companyOf, joins } from "./company.ts";
import { compare, habitsOf } from "./habits.ts";
import { holdsNames } from "./names.ts";
import type { Sighting } from "./sightings.ts";
import {
  isCollection,
  isFreeText,
  isLookup,
  isNaming,
  isPrefix,
  isReserved,
  isToken,
  isVersion,
  isWord,
  splitSuffix,
  topicOf,
} from "./spelling.ts";
import { type Trail, valueBefore } from "./trail.ts";

/** What speaks for a literal although a body may mention it. */
function isRouteWord(branch: Branch, place: Place): boolean {
  const { step, trails } = branch;
  if (!mayBeTemplated(splitSuffix(step.value)[0])) return true;
  // An API group, as in `/apis/batch/v1/jobs`, may also describe itself.
  const hasVersion = ({ steps }: Trail): boolean =>
    steps.length > place.depth + 2 && isVersion(steps[place.depth + 1]?.value ?? "");
  if (topicOf(place.parent ?? "") === "api" && trails.some(hasVersion)) return true;
  if (step.isKeyPart || has(branch, "own")) return false;
  return (isPrefix(step.value) && !expectsItem(place)) || trails.every(hasVersion);
}

/** Its answer gives it as its `table`, and a list of `tables` holds it. The list `/tables` cannot vouch for itself. */
function isEchoedAsListed({ value, sightings }: Branch): boolean {
  const lists = new Set(sightings.filter(({ kind, topic }) => kind === "named" && topic).map(({ topic }) => topic));
  lists.delete(topicOf(value));
  return sightings.some(({ kind, member }) => kind === "echoed" && lists.has(topicOf(member)));
}

/** The bodies, or a spelling that no route word has, settle it for this value alone. */
function isProven(branch: Branch, place: Place): boolean {
  const { value, sightings } = branch;
  if (branch.step.isKeyPart || has(branch, "own") || isFreeText(value)) return true;
  if (isToken(value) && expectsItem(place)) return true;
  if (isReserved(value)) return false;
  return (!isWord(value) && sightings.length > 0) || isEchoedAsListed(branch);
}

/** The member is its list's key: `name` in the parent's list, or `collection` in `/collections`. */
const isKey = ({ kind, member, topic }: Sighting): boolean =>
  kind === "listed" ? isNaming(member) : kind === "named" && topic !== "" && topicOf(member) === topic;

/** One word that some unrelated list holds is no case. It needs routes below it, or to name a whole answer. */
const standsAlone = ({ uses, sightings }: Branch): boolean =>
  uses.some(({ goesOn }) => goesOn) || sightings.some((each) => isKey(each) || each.topic === "");

/** A list or a create of the parent's topic names it. A plural under a singular is more often an index's entry. */
function isListed(branch: Branch, place: Place): boolean {
  if (!has(branch, "listed")) return false;
  // An item's answer lists all sorts of things, so below one the value's own answer must agree.
  if (place.parent === undefined) return has(branch, "echoed");
  return expectsItem(place) || !isCollection(branch.value);
}

/**
 * Weaker signs, which count only where an item is expected and none is known. That a word names something elsewhere
 * is often chance, so it must hold for most of the place: `home` stays a literal among `tags` and `import`.
 */
function hinted(open: readonly Branch[], branches: readonly Branch[], place: Place): Branch[] {
  const words = open.filter(({ isAction }) => !isAction);
  if (isLookup(valueBefore(place.trails[0] as Trail, place.depth - 1), place.parent ?? "")) return words;
  if (!expectsItem(place)) return [];
  const [shown, rest] = partition(words, (branch) => has(branch, "echoed") || hasLifetime(branch, place));
  const named = rest.filter(({ sightings }) => sightings.some((each) => isNaming(each.member) || isKey(each)));
  const convincing = named.length > 1 ? named : named.filter(standsAlone);
  return 2 * (shown.length + convincing.length) > answered(branches).length ? [...shown, ...convincing] : shown;
}

/**
 * Signs that count only for two or more values that also answer alike: one member holds them, spelling merged them,
 * they came and went, or the same call found nothing for a third value.
 */
function kindred(branches: readonly Branch[], place: Place): Branch[] {
  const families = new Map<string, Branch[]>();
  const missed = habitsOf(expectsItem(place) ? branches.filter(isRefused) : []);
  const hasSections = branches.some(({ isSection, step }) => isSection && step.guessed);
  for (const branch of branches) {
    const { value, step, sightings, uses, isAction } = branch;
    if (isReserved(value) || (isAction && isWord(value))) continue;
    if (step.guessed && !(hasSections && isWord(value))) addTo(families, "spelling", branch);
    if (hasLifetime(branch, place)) addTo(families, "lifetime", branch);
    if (
      !isRefused(branch) &&
      !isCollection(value) &&
      uses.some(({ key, shape }) => shape.length > 0 && missed.has(key))
    )
      addTo(families, "lookup", branch);
    // An index of the API lists its collections; only their own answers can show them to be items.
    const needsEcho = isCollection(value) && !expectsItem(place);
    const members = sightings.filter(({ kind }) => !needsEcho || kind === "echoed").map(({ member }) => member);
    for (const member of new Set(members)) addTo(families, `member ${member}`, branch);
  }
  return [...families.values()].flatMap((family) => {
    const habits = habitsOf(family);
    return family.filter((branch) => {
      const { alike, unlike } = compare(branch, habits);
      return alike.length > unlike.length;
    });
  });
}

/**
 * Names that only lead to routes, and each to routes of its own, are mounts: `auth/token/lookup`, `auth/ldap/login`.
 * Items would be read themselves, be repeated in an answer, or share their routes.
 */
function areMounts(items: readonly Branch[], place: Place): boolean {
  const onlyLeadsOn = (item: Branch): boolean =>
    isWord(item.value) && !item.step.isKeyPart && !has(item, "echoed") && item.uses.every(({ next }) => next);
  if (items.length < 2 || expectsItem(place) || !items.every(onlyLeadsOn)) return false;
  const owners = new Map<string, Branch[]>();
  for (const item of items) for (const word of nextWords(item)) addTo(owners, word, item);
  const soleOwners = [...owners.values()].filter((each) => each.length === 1).flat();
  // One call for each name shows too little: items, too, are often put to different uses.
  return new Set(soleOwners).size === items.length && soleOwners.length > items.length;
}

/** The number in `/api/2/…`: it follows a mount point, never varies, and has routes below it. */
export function isFixedVersion(branches: readonly Branch[], { parent, depth }: Place): boolean {
  const [branch, other] = branches.filter(({ step }) => step.certain);
  if (!branch || other || !parent || !isPrefix(parent) || isVersion(parent)) return false;
  const { step, trails, uses } = branch;
  const isFixed = ({ lines }: Trail): boolean => lines.every(({ path }) => splitPath(path)[depth] === step.text);
  return /^\d\d?$/.test(step.text) && uses.some(({ goesOn }) => goesOn) && trails.every(isFixed);
}

/** The branches of a place whose values identify something. The others are literals. */
export function itemsAmong(branches: readonly Branch[], place: Place, names: ReadonlySet<string>): Set<Branch> {
  const open = branches.filter((branch) => !branch.step.certain && !isRouteWord(branch, place));
  const items = new Set([
    ...branches.filter(({ step }) => step.certain),
    ...open.filter((each) => isProven(each, place)),
  ]);

  const unproven = open.filter((branch) => !items.has(branch) && !isReserved(branch.value));
  const values = answered(branches).map(({ value }) => value);
  const likely = new Set([
    ...unproven.filter((branch) => isListed(branch, place)),
    ...(items.size === 0 ? hinted(unproven, branches, place) : []),
    ...(items.size === 0 && holdsNames(place.parent, values, names)
      ? unproven.filter(({ value }) => names.has(value))
      : []),
  ]);
  const [ofProven, ofAll] = [habitsOf([...items]), habitsOf([...items, ...likely])];
  for (const branch of likely) {
    // Tables and settings differ from each other, though a list gives each as an item.
    const { alike, unlike } = compare(branch, expectsItem(place) && branch.sightings.some(isKey) ? ofProven : ofAll);
    if (alike.length >= unlike.length) items.add(branch);
  }
  for (const branch of kindred(open, place)) items.add(branch);
  if (items.size === 0 || areMounts([...items], place)) return new Set();

  const company = companyOf([...items], names);
  for (const branch of open) if (!items.has(branch) && joins(branch, place, company)) items.add(branch);
  return items;
}
