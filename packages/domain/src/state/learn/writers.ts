import { isJsonArray, isJsonObject, type Json, type JsonObject, member } from "../../json/json.ts";
import { best, distinct } from "../../lists/lists.ts";
import { sentBy } from "../answer/answer-write.ts";
import type { Binding, Echo, Pointer } from "../model.ts";
import type { Request } from "../request.ts";
import { below, isOwn, isScalar, lastName, leavesOf, namesOf, objectOr, textOf, valueAt } from "../values.ts";
import { type Endpoint, type Sample, spread } from "./endpoints.ts";
import { addressShapes, type Family } from "./families.ts";
import { isIdName, nounOf, type Slot, sharesWord, startsWith, UNNAMED } from "./route-words.ts";

const MOST_SAMPLES = 20;

/** A write, and the collection that its route speaks of. */
export interface Writer {
  readonly endpoint: Endpoint;
  readonly family: Family;
  /** An action, such as `/jobs/{id}/pause`, changes an entity in a way of its own. `other` names no entity. */
  readonly intent: "create" | "update" | "delete" | "action" | "other";
  readonly keys: readonly Binding[];
  readonly echo: Pick<Echo, "from" | "into">;
}

/** The value itself, and the objects in it down to `depth`. */
export function objectPointers(value: Json | undefined, depth: number, at: Pointer = ""): Pointer[] {
  if (!isJsonObject(value)) return [];
  const inner =
    depth === 0 ? [] : Object.keys(value).flatMap((name) => objectPointers(value[name], depth - 1, below(at, name)));
  return [at, ...inner];
}

/** The part of the request, and of the entity, that have the most members in common. */
function echoOf({ successes }: Endpoint, { examples }: Family): Writer["echo"] & { shared: number } {
  const requests = spread(successes, MOST_SAMPLES).map(({ request }) => request);
  const namesAt = (values: readonly Json[], at: Pointer): string[] =>
    distinct(values.flatMap((each) => Object.keys(objectOr(valueAt(each, at)))));
  const froms = distinct([
    "body",
    ...requests.flatMap(({ body }) => objectPointers(body, 3, "body").slice(0, MOST_SAMPLES)),
  ]);
  const pairs = distinct(["", ...objectPointers(examples[0], 1)]).flatMap((into) => {
    const known = new Set(namesAt(examples, into));
    // Members at the top of the entity count double: a nested match is more often chance.
    return froms.map((from) => ({
      from,
      into,
      shared: namesAt(requests, from).filter((name) => known.has(name)).length * (into === "" ? 2 : 1),
    }));
  });
  // A member that the entity has too is no wrapper around it.
  const isTwin = ({ from, into }: Writer["echo"]): boolean =>
    from !== "body" &&
    examples.some((each) => Object.hasOwn(each, namesOf(from)[1] ?? "")) &&
    !(from === "body/data" && into === "");
  return (
    best(
      pairs.filter((pair) => !isTwin(pair)),
      ({ shared }) => shared,
    ) ?? { from: "body", into: "", shared: 0 }
  );
}

/** A parameter that no read has: the member that held its values, else the id. */
function keyMember({ successes }: Endpoint, slot: Slot, { identity, examples }: Family): Pointer {
  const texts = new Set(spread(successes, MOST_SAMPLES).map(({ request }) => textOf(valueAt(request, slot.input))));
  const own = identity.at(-1) ?? slot.ownMember;
  const members = [own, ...Object.keys(examples[0] ?? {}).filter((name) => /name|slug|key|number|id$/i.test(name))];
  return members.find((member) => examples.some((each) => texts.has(textOf(valueAt(each, member))))) ?? own;
}

/** A parent that only this route names, as `/orgs/{org}/repos` does. */
function parentMember(slot: Slot, family: Family): Pointer {
  const members = [...leavesOf(family.examples[0], "", 1).keys()];
  return members.find((member) => nounOf(member) === `${slot.noun}_id`) ?? slot.ownMember;
}

function pathKeys(endpoint: Endpoint, family: Family, namesItem: boolean): Binding[] {
  return endpoint.slots.map((slot, index) => {
    const isLast = index === endpoint.slots.length - 1;
    const guess = (): Pointer => (isLast && namesItem ? keyMember(endpoint, slot, family) : parentMember(slot, family));
    return { input: slot.input, members: family.places.get(slot.place) ?? [guess()] };
  });
}

/** Keys from the query or the body that, with those from the path, name one entity. */
function completeKeys(endpoint: Endpoint, family: Family, known: readonly Binding[]): Binding[] | undefined {
  const { successes } = endpoint;
  const inputs = [...leavesOf(successes[0]?.request).keys()].filter(
    (input) => !input.startsWith("path/") && successes.every(({ request }) => isScalar(valueAt(request, input))),
  );
  const inputFor = (member: Pointer, isLast: boolean): Pointer | undefined => {
    const name = nounOf(isOwn(member) ? member.slice(member.indexOf(":")) : lastName(member));
    const spellings = [name, `${family.noun}_${name}`, ...(isLast ? [family.noun] : [])];
    return inputs.findLast((input) => spellings.includes(nounOf(lastName(input))) && input.split("/").length <= 4);
  };
  const lacking = (shape: readonly Pointer[]): Pointer[] =>
    shape.filter((member) => !known.some(({ members }) => members.includes(member)));
  for (const shape of addressShapes(family).sort((a, b) => lacking(a).length - lacking(b).length)) {
    const found = lacking(shape).map((member) => ({
      input: inputFor(member, member === shape.at(-1)),
      members: [member],
    }));
    if (found.every((key): key is { input: Pointer; members: Pointer[] } => key.input !== undefined))
      return [...known, ...found];
  }
  return undefined;
}

function writerFor(endpoint: Endpoint, family: Family, isOwnRoute: boolean): Writer {
  const { method, verb, slots, endsInSlot } = endpoint;
  const { shared, ...echo } = echoOf(endpoint, family);
  const other: Writer = { endpoint, family, intent: "other", keys: [], echo };
  if (!endpoint.isLegible) return other;
  const place = slots.at(-1)?.place;
  const isScope = family.sources.some(({ kind, endpoint: read }) =>
    read.slots.slice(0, kind === "list" ? undefined : -1).some((slot) => slot.place === place),
  );
  const namesItem = !isScope && (endsInSlot || (!isOwnRoute && sharesWord(slots.at(-1)?.noun ?? "", family.noun)));
  const scope = pathKeys(endpoint, family, namesItem);
  const isDocument = family.identity.every(isOwn);
  const creates =
    isOwnRoute &&
    !namesItem &&
    !isDocument &&
    (verb === "create" || (verb === undefined && (method === "POST" || (method === "PUT" && endpoint.takesArray))));
  if (creates) return { endpoint, family, intent: "create", keys: scope, echo };
  const keys = namesItem ? scope : completeKeys(endpoint, family, scope);
  // A route of its own, such as `/dashboards/db` or `/users/register`, that is sent an entity and answers with its id.
  const isSentWhole = sharesWord(lastName(echo.from), family.noun) || (!keys && shared > 2);
  const givesId = endpoint.successes.every(({ answer }) =>
    Object.keys(objectOr(answer)).some((name) => isIdName(name, family.noun)),
  );
  if (!namesItem && method === "POST" && verb === undefined && isSentWhole && givesId)
    return { endpoint, family, intent: "create", keys: scope, echo };
  // `DELETE /issues/{id}/labels/{id}` parts a label from an issue: the label has an address of its own, and stays.
  const isElsewhere = !family.sources.some(
    (each) => each.kind === "item" && each.endpoint.stem.join() === endpoint.stem.join(),
  );
  const isLink =
    isElsewhere &&
    family.sources.some(({ kind }) => kind === "item") &&
    keys?.some(({ members }) => members.every((each) => isOwn(each) && !family.identity.includes(each)));
  if (!keys || isLink) return other;
  const intent = !isOwnRoute ? "action" : verb === "delete" || method === "DELETE" ? "delete" : "update";
  return { endpoint, family, intent, keys, echo };
}

/** The collection with the route's own nouns; else the nearest above it; else one that an input is named for. */
export function writerOf(endpoint: Endpoint, families: readonly Family[]): Writer | undefined {
  const { template } = endpoint;
  // `POST /{box}` puts something in the box.
  const isInto = endpoint.method === "POST" && template === "/{}";
  const stem =
    isInto && families.some(({ sources }) => sources.some((each) => each.endpoint.template === "/{}/{}"))
      ? [UNNAMED, UNNAMED]
      : endpoint.stem;
  const nearness = ({ sources }: Family): number =>
    Math.max(
      ...sources.map(({ endpoint: read }) =>
        startsWith(stem, read.stem) ? read.stem.length + (read.template === template ? 0.5 : 0) : -1,
      ),
    );
  const nearest = best(families, nearness);
  if (nearest && nearness(nearest) >= stem.length) return writerFor(endpoint, nearest, true);
  const namesake = families.filter(({ noun }) => noun === stem.at(-1));
  const isCreate = endpoint.method === "POST" && !endpoint.endsInSlot;
  // `POST /teams/{id}/users` that answers with the team and its `users` makes no user.
  const isMade = ({ answer }: Sample): boolean => isJsonObject(answer) && !isJsonArray(member(answer, endpoint.title));
  if (namesake.length === 1 && isCreate && endpoint.successes.every(isMade))
    return writerFor(endpoint, namesake[0] as Family, true);
  if (nearest && nearness(nearest) > 0) return writerFor(endpoint, nearest, false);
  const names = Object.keys(objectOr(endpoint.successes[0]?.request.query)).map(nounOf);
  const named = families.find(({ noun }) => names.includes(noun) || names.includes(`${noun}_id`));
  return named && writerFor(endpoint, named, false);
}

/** All of the stored part of a request, in the shape of an entity. */
export const sentIn = ({ echo }: Writer, request: Request): JsonObject => sentBy({ ...echo, skipped: [] }, request);
