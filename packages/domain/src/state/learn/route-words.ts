import { splitPath } from "../../routes/template.ts";
import { singular, snakeCase } from "../../routes/words.ts";
import { OWN_PREFIX, type Pointer } from "../model.ts";
import { below, lastName } from "../values.ts";

export type Verb = "read" | "count" | "create" | "update" | "delete";

const VERBS: readonly (readonly [Verb, RegExp])[] = [
  ["count", /^count$/],
  ["read", /^(?:get|list|search|filter|query|find|fetch|lookup|paginate|read|show|describe|all)$/],
  ["create", /^(?:create|add|new|insert)$/],
  ["update", /^(?:update|edit|modify|patch|save)$/],
  ["delete", /^(?:delete|remove|destroy)$/],
];
/** As in `/users/name/{name}`. */
const KEY_LABEL = /^(?:by_\w+|u?u?id|name|slug|key)$/;
const MOUNT_POINT = /^(?:api|rest|rpc|graphql|trpc|v?\d\w*)$/;
const ID_WORD = /^(?:id|uid|uuid|guid|pk)$/;
const PARAMETER = /^\{([^{}*]*)/;

/** The noun for a parameter that no word stands before. */
export const UNNAMED = "item";

/** A path parameter. Routes that agree up to it share its `place`. */
export interface Slot {
  readonly input: Pointer;
  readonly place: string;
  /** The word before it. */
  readonly noun: string;
  /** The member that holds its value where the entity has none of its own. */
  readonly ownMember: string;
}

export interface RouteWords {
  /** Its nouns, in the singular: `/repos/{id}/issues/search` gives `repo`, `issue`. */
  readonly stem: readonly string[];
  /** Its last noun as it was spelled. */
  readonly title: string;
  readonly verb: Verb | undefined;
  readonly slots: readonly Slot[];
  /** No noun follows its last parameter. */
  readonly endsInSlot: boolean;
}

export const wordsOf = (text: string): string[] => snakeCase(text).split("_").filter(Boolean).map(singular);

export const nounOf = (text: string): string => wordsOf(text).join("_");

/** `id`, `uid` and the like, alone or after the entity's own noun. */
export function isIdName(pointer: Pointer, noun: string): boolean {
  const words = wordsOf(lastName(pointer));
  return (
    ID_WORD.test(words.at(-1) ?? "") && (words.length === 1 || `_${noun}`.endsWith(`_${words.slice(0, -1).join("_")}`))
  );
}

export const sharesWord = (a: string, b: string): boolean => wordsOf(a).some((word) => wordsOf(b).includes(word));

const verbOf = (word: string): Verb | undefined => VERBS.find(([, spelling]) => spelling.test(word))?.[0];

function slotsOf(parts: readonly string[]): Slot[] {
  const slots: Slot[] = [];
  let [place, noun, run] = ["", UNNAMED, 0];
  for (const part of parts) {
    const name = PARAMETER.exec(part)?.[1];
    place += `/${name === undefined ? part : "{}"}`;
    if (name === undefined) [noun, run] = [nounOf(part), 0];
    else
      slots.push({
        input: below("path", name),
        place,
        noun,
        ownMember: `${OWN_PREFIX}${noun}${run++ > 0 ? `_${run}` : ""}`,
      });
  }
  return slots;
}

/** An operation's name counts as a last segment. */
export function routeWordsOf(template: string, operation: string | undefined): RouteWords {
  const parts = [...splitPath(template.replace(/\.json$/, "")), operation ?? ""].filter(Boolean);
  const names = parts.map((part) => (PARAMETER.test(part) ? null : snakeCase(part)));
  const literals = names.filter(
    (name, index) => name !== null && !(names[index + 1] === null && KEY_LABEL.test(name)),
  ) as string[];
  const last = names.at(-1) ?? "";
  const words = last.replace(/(?:^|_)by_.*/, "").split("_");
  // A verb leads, as in `getUser` and `users.list`: `mark-all-read` reads nothing.
  const leading = last === "" ? "" : (snakeCase(parts.at(-1)?.split(/[.:]/).at(-1) ?? "").split("_")[0] ?? "");
  const verb = verbOf(leading);
  const rest = words.filter((word) => word !== leading && word !== "all").join("_");
  // `/api/search` has no noun but its verb.
  // And `/indexes/{id}/search` finds what is in an index, not indexes.
  const looksInside = names.at(-2) === null && /search|query|filter|list/.test(last);
  const isBare = verb !== undefined && rest === "" && !looksInside && !MOUNT_POINT.test(literals.at(-2) ?? "api");
  const nouns = verb === undefined ? literals : [...literals.slice(0, -1), ...(isBare ? [] : [rest || last])];
  // No word names what `/{box}` and `/{box}/{key}` hold, yet they hold different things.
  const unnamed = names
    .slice(
      0,
      [...names, ""].findIndex((name) => name !== null),
    )
    .map(() => UNNAMED);
  return {
    stem: [...unnamed, ...nouns.map(nounOf)],
    title: nouns.at(-1) || "items",
    verb,
    slots: slotsOf(parts),
    endsInSlot: names.at(isBare ? -2 : -1) === null,
  };
}

export const startsWith = (stem: readonly string[], start: readonly string[]): boolean =>
  start.every((noun, index) => stem[index] === noun);
