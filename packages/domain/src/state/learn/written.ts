import { percentDecode } from "../../capture/url-text.ts";
import { type JsonObject, jsonType } from "../../json/json.ts";
import { best, remembered } from "../../lists/lists.ts";
import type { Binding, Pointer } from "../model.ts";
import {
  isBlank,
  isOwn,
  isScalar,
  keepMembers,
  keyOf,
  lastName,
  leavesOf,
  objectOr,
  textOf,
  valueAt,
  withValue,
} from "../values.ts";
import type { Sample } from "./endpoints.ts";
import type { Family } from "./families.ts";
import { nounOf } from "./route-words.ts";
import { entityIn } from "./sources.ts";
import { objectPointers, sentIn, type Writer } from "./writers.ts";

const knownMembers = new WeakMap<Family, JsonObject>();

/** Each member that the family's reads show, with a value that it had. */
export const membersOf = (family: Family): JsonObject =>
  remembered(knownMembers, family, () =>
    Object.fromEntries(
      family.examples
        .flatMap((each) => Object.entries(each))
        .sort(([, a], [, b]) => Number(a !== null) - Number(b !== null)),
    ),
  );

/** The entity, with the parents and keys that only the request names. */
export function placed(entity: JsonObject, keys: readonly Binding[], { request }: Sample): JsonObject {
  const own = keys.filter(({ members: [member = ""] }) => isOwn(member));
  return own.reduce(
    (made, { input, members: [member = ""] }) => withValue(made, member, textOf(valueAt(request, input))),
    entity,
  );
}

/** Where a write's answer holds the entity, if it does. */
export function entityPointer(family: Family, { answer }: Sample): Pointer | undefined {
  const known = membersOf(family);
  const identity = family.identity.filter((member) => !isOwn(member));
  const overlap = (at: Pointer): number => {
    const holder = objectOr(valueAt(answer, at));
    const names = Object.keys(holder);
    const shared = names.filter((name) => Object.hasOwn(known, name)).length;
    const isWhole = shared * 2 >= Object.keys(known).length || shared === names.length;
    return keyOf(holder, identity) !== undefined && shared >= 2 && shared * 2 >= names.length && isWhole
      ? shared
      : Number.NEGATIVE_INFINITY;
  };
  return best(objectPointers(answer, 3), overlap);
}

export function answeredEntity({ family, keys }: Writer, sample: Sample): JsonObject | undefined {
  const at = entityPointer(family, sample);
  const entity = at === undefined ? undefined : entityIn(sample.answer, at);
  return entity && placed(entity, keys, sample);
}

/** The sent members that the entity is likely to hold as they are. */
export function sentEntity(writer: Writer, sample: Sample): JsonObject {
  const { family, keys } = writer;
  const known = membersOf(family);
  const fits = (name: string, value: JsonObject[string]): boolean =>
    Object.hasOwn(known, name) &&
    (isBlank(known[name]) || value === null || jsonType(value) === jsonType(known[name] ?? null) || isScalar(value));
  return placed(keepMembers(sentIn(writer, sample.request), fits), keys, sample);
}

/** A key in the app's own type. */
export function typedKey(family: Family, member: Pointer, text: string): string | number {
  return typeof valueAt(family.examples[0], member) === "number" && String(Number(text)) === text ? Number(text) : text;
}

/** The id that a create gave out without showing the entity: in its answer, or at the end of its `Location`. */
export function announcedId(family: Family, { answer, exchange }: Sample): JsonObject {
  const member = family.identity.at(-1) ?? "";
  const name = nounOf(lastName(member));
  const leaves = [...leavesOf(answer, "", 3)].filter(([, value]) => isScalar(value) && typeof value !== "boolean");
  const isNamed = ([pointer]: [Pointer, unknown]): boolean =>
    [name, `${family.noun}_${name}`, `${family.noun}_id`, "id", ""].includes(nounOf(lastName(pointer)));
  const located = exchange.response_headers.location?.split("?")[0]?.split("/").findLast(Boolean);
  const found = leaves.find(isNamed)?.[1] ?? (located && percentDecode(located));
  return found === undefined ? {} : withValue({}, member, typedKey(family, member, textOf(found)));
}
