import { isPlural, singular, snakeCase } from "../words.ts";

const VERSION = /^(?:v\d+(?:\.\d+)*(?:[a-z]+\d*)*|\d+\.\d+)$/i;
const MOUNT = /(?:^|[-_])(?:api|rest)$/i;
const ROUTE_WORD = /^[$@~.]?(?=.*\p{L})[\p{L}_-]*(?:(?<=\p{L})\d{1,3}|\d(?=\p{L}))?[\p{L}_-]*$/u;
const RESERVED = /^(?:[_$.-]|@\p{L}+$)/u;
const FREE_TEXT = /[ /]|.@./;
const LETTERS_MEET_DIGITS = /[a-z](?=\d)|\d(?=[a-z])/gi;
const SUFFIXED = /^(.+?)((?:\.[a-z][a-z\d]{1,7}){1,2}|:[a-z][\w-]*)$/i;
const LONGEST_WORD = 64;

const NAMING = /(?:^|_)(?:ids?|[ug]?uid|key|slug|login|handle|code|ref|alias|identifier)$|(?:name|path)s?$/;
const LOOKUP = /(?:^|_)(?:id|[ug]?uid|name|slug)$/;
const CLASSIFYING =
  /(?:^|_)(?:type|kind|object|class|resource|status|state|action|method|op|operation|event|url|uri|href|link|self|route|endpoint)s?$/;

export const isVersion = (text: string): boolean => VERSION.test(text);

/** The root, a mount point or a version: what follows it is the API's own vocabulary. */
export const isPrefix = (text: string): boolean => text === "" || MOUNT.test(text) || isVersion(text);

/** Spelled as programmers spell routes: `log-metric`, `setState`, `oauth2`. Many names are spelled so too. */
export const isWord = (text: string): boolean => text.length <= LONGEST_WORD && ROUTE_WORD.test(text);

/** APIs that mix names and route words at one place mark the words: `_search`, `$metadata`, `@me`, `-`. */
export const isReserved = (text: string): boolean => RESERVED.test(text);

/** Holds a space, a slash or an address, as no route word does. */
export const isFreeText = (text: string): boolean => FREE_TEXT.test(text);

/** Looks generated: letters and digits take turns more often than in `k8s` or `sha256sum`. */
export const isToken = (text: string): boolean =>
  (text.match(LETTERS_MEET_DIGITS)?.length ?? 0) >= 3 && !isVersion(text);

/** `7.json` gives `7` and `.json`; `7:cancel` gives `7` and `:cancel`. */
export function splitSuffix(text: string): readonly [stem: string, suffix: string] {
  const [, stem = text, suffix = ""] = (text.length <= 4 * LONGEST_WORD && SUFFIXED.exec(text)) || [];
  return [stem, suffix];
}

/** Whether the word itself says that it names one thing: `id`, `userName`, `by-slug`. */
export const isNaming = (word: string): boolean => NAMING.test(snakeCase(word));

/** Whether two segments say how the next one is looked up: `sources/name`, `user/by-email`. */
export const isLookup = (first: string, second: string): boolean =>
  snakeCase(second).startsWith("by_") || (isCollection(first) && LOOKUP.test(snakeCase(second)));

/** Whether a member says what sort of thing this is, or where it is served, and so repeats route words. */
export const isClassifying = (member: string): boolean => CLASSIFYING.test(snakeCase(member));

export const isCollection = (word: string): boolean => !isPrefix(word) && isPlural(splitSuffix(word)[0]);

/** What a word is about: `work-pools`, `workPool` and `work_pool_name` all give `work_pool`. */
export const topicOf = (word: string): string =>
  singular(snakeCase(splitSuffix(word)[0]).replace(/_(?:id|name|key|slug)s?$/, ""));
