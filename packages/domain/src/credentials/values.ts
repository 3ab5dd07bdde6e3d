import { isCredentialName, wordsOf } from "./names.ts";
import { isPlaceholder } from "./placeholder.ts";

const BLANK = /^(?:\s*|[*•●.#_-]+|x{3,}|null|undefined|true|false|\W*(?:redacted|filtered|hidden|masked)\W*)$/i;
const REFERENCE = /^(?:\$\{.*\}|\{\{.*\}\}|\{\w+\}|<[\w -]+>|\$[A-Z_]+|%\(?\w*\)?s)$/;
const ORDINARY_FORM =
  /^(?:[a-z][a-z\d+]*:\/\/|\d{4}-\d\d-\d\d(?:$|[T ]\d)|(?:\/[a-z\d_.-]+)+\/?$|[\w/-]*\/[\w-]+\.[a-z]{3,4}$|0x[\da-fA-F]{40}$|v\d+(?:\.\d+)+$|[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}$)/;
const ONE_WORD = /^(?:\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+)$/u;
const TERM =
  /^(?:string|str|text|number|integer|int|bool|boolean|object|any|none|nil|required|optional|invalid|missing|expired|enabled|disabled|yes|no|on|off|basic|bearer|include|omit|same-origin|write|read)!?$/i;
const SPEAKS_OF_CREDENTIAL =
  /\b(?:pass(?:w|e\b|ord|phrase|code)|secret|token|key\b|api\b|pin\b|auth|credential|kennwort|contraseña|senha|wachtwoord|lösenord|salasana|hasło|heslo|parola|jelszó)/i;
const PROSE = /^[\p{L}\p{M} .,:…?!()'’-]+$/u;
const SENTENCE_CASE = /^\p{Lu}\p{Ll}* \P{Lu}+$|[.?…:]$/u;
const FUNCTION_WORD =
  /(?:^| )(?:is|be|not|no|must|too|the|your|does|has|should|cannot|can't|least|required)(?: |\.?$)/i;
const MESSAGE_KEY = /^[a-z_]+(?:\.[a-z_]+)+$/i;
const WORDS = /^[A-Za-z]+\d{0,2}(?:[ ._:/-][A-Za-z]+\d{0,2}){0,9}$/;
const LEXICAL = /^(?:[#▁Ġ ]{0,2}\p{Lu}?[\p{Ll}']{1,12}[,.;:?]?|[a-z]{1,12}-(?:\d0{1,2}|\d))$/u;
const LETTERS_AMONG_DIGITS = /\d\p{L}+\d|\p{L}\d+\p{L}|\p{Ll}\p{Lu}{2}|\p{Lu}\p{Ll}\p{Lu}/u;

/** A word that APIs use about credentials. */
export const isTerm = (value: string): boolean => TERM.test(value) || /^(?:password|secret)$/i.test(value);

/** Stands for a credential without being one: nothing, a mask, or a reference to a variable. */
export const isStandIn = (value: string): boolean => BLANK.test(value) || REFERENCE.test(value) || isPlaceholder(value);

/** Made by a machine, not a person: long, unbroken, and mixing digits or cases as words do not. */
export const looksRandom = (value: string): boolean =>
  value.length >= 16 && !/\s/.test(value) && LETTERS_AMONG_DIGITS.test(value) && !ORDINARY_FORM.test(value);

/** 256 bits or more in standard base64. Ids avoid that alphabet, because it is not safe in a URL. */
export const isKeyMaterial = (value: string): boolean =>
  /^[A-Za-z\d+/]{43,}={0,2}$/.test(value) && value.length % 4 === 0 && /[+=]/.test(value) && looksRandom(value);

/** Words such as `oauth2`, `read:user` or `single-sign-on`. */
export const isWordy = (value: string): boolean => WORDS.test(value) && !looksRandom(value);

/** What tokenizers and design systems call a token: a word or a piece of one, or a step such as `blue-500`. */
export const isLexical = (value: string): boolean => LEXICAL.test(value) && !/secret|token|pass|key/i.test(value);

/** What schemas, translations and validation errors put under a credential's name. */
export function isDescription(name: string, value: string): boolean {
  if (TERM.test(value) || ORDINARY_FORM.test(value) || wordsOf(name) === wordsOf(value.slice(0, 200))) return true;
  if (value.includes(" ") && FUNCTION_WORD.test(value)) return true;
  if (MESSAGE_KEY.test(value)) return SPEAKS_OF_CREDENTIAL.test(value.replaceAll("_", " "));
  if (!PROSE.test(value) || looksRandom(value)) return false;
  if (/[^\p{Script=Latin}\P{L}]/u.test(value)) return true;
  if (value.includes(" ")) return SENTENCE_CASE.test(value) || SPEAKS_OF_CREDENTIAL.test(value);
  return /^(?:API-)?\p{Lu}\p{Ll}+:?$/u.test(value) && SPEAKS_OF_CREDENTIAL.test(value);
}

/** So unlike ordinary data that the same text, anywhere else, is the same credential. */
export function isDistinctive(value: string): boolean {
  if (/^[\d.-]+$/.test(value)) return value.length >= 12;
  if (ONE_WORD.test(value)) return value.length >= 14;
  if (/^[a-z]+_[a-z]+$/.test(value) && isCredentialName(value)) return false;
  return value.length >= (/^[\p{L} _-]+$/u.test(value) ? 10 : 6) && !TERM.test(value);
}
