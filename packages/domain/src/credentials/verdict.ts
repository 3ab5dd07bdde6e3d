import { isUuid } from "../capture/uuid.ts";
import { isAccessRoute, isTranslationRoute, type NameRole, roleOf, speaksOfLogin, wordsOf } from "./names.ts";
import { isDescription, isDistinctive, isKeyMaterial, isLexical, isStandIn, isWordy, looksRandom } from "./values.ts";

/**
 * - `credential`: remove it.
 * - `suspect`: remove it, unless the recording shows it to be an id.
 * - `innocent`: remove it only if some other place shows it to be a credential.
 * - `user`: a user's name, which is never removed from ordinary places even if it is a password too.
 */
export type Verdict = "credential" | "suspect" | "innocent" | "user";

export interface Sighting {
  readonly name: string;
  readonly value: string;
  readonly verdict: Verdict;
}

export interface Setting {
  /** The client sent the text. Only answers hold schemas, translations and validation errors. */
  readonly sent: boolean;
  /** The route logs in, or hands out keys. */
  readonly access: boolean;
  readonly translations: boolean;
  /** The text is a login, or its answer. */
  readonly login?: boolean;
  /** The secret that the path ends in, as in `PUT /users/7/password`. It names the body's plain value. */
  readonly subject?: string | undefined;
}

export const HEADER_SETTING: Setting = { sent: true, access: false, translations: false };

export function settingsOf(path: string): { request: Setting; response: Setting } {
  const access = isAccessRoute(path);
  const last = access ? path.slice(path.lastIndexOf("/") + 1) : "";
  const subject = roleOf(last) === "secret" ? last : undefined;
  return {
    request: { sent: true, access, translations: false, subject, login: access && speaksOfLogin(path) },
    response: { sent: false, access, translations: isTranslationRoute(path) },
  };
}

/** A `parameter` is part of a URL, a form or a header; a `member` is part of a document. */
export type Place = "parameter" | "member";

const NUMERIC_SECRET = /(?:^|_)(?:pin|cvv|cvc)$/;
const OWNER_KEY = /_(?:project|tenant|org|organi[sz]ation|workspace|team)_key$/;
/** Also a test's result and a working directory. */
const DOUBLE_MEANING = /^(?:pass|pwd)$/i;

function isSecret(name: string, value: string, { sent, translations }: Setting): boolean {
  if (NUMERIC_SECRET.test(wordsOf(name))) return /^[^.]*?\d{3}/.test(value) || looksRandom(value);
  if (sent && !DOUBLE_MEANING.test(name)) return true;
  if (translations) return looksRandom(value);
  return value.length > 2 && !isDescription(name, value);
}

function isToken(name: string, value: string, place: Place, setting: Setting): boolean {
  if (isDescription(name, value) || (setting.translations && !looksRandom(value))) return false;
  if (name === "token" && place === "member" && !setting.sent && !setting.access && isLexical(value)) return false;
  // People do make up tokens of words, but under `auth` or `app_key` words name a method or an app.
  if (isWordy(value)) return /token|srf/i.test(name) && !/[ .:/]/.test(value) && isDistinctive(value);
  return isDistinctive(value) || (value.length >= 8 && (place === "parameter" || /\d/.test(value)));
}

function judgeAmbiguous(name: string, value: string, place: Place, setting: Setting): Verdict {
  const words = wordsOf(name);
  const isOneTimeCode = setting.sent && words === "code" && /\d/.test(value) && value.length >= 4;
  if ((isOneTimeCode || looksRandom(value)) && setting.access) return "credential";
  // A nonce that a client sends with its form or query is an anti-forgery token, and often a short one.
  if (setting.sent && place === "parameter" && words.endsWith("nonce") && isToken(name, value, place, setting))
    return "credential";
  if (words === "key" && isKeyMaterial(value)) return "suspect";
  if (place === "member" || !looksRandom(value)) return "innocent";
  if (/(?:sig|signature|hmac|crumb|_session|^x_.+_key)$/.test(words) && !OWNER_KEY.test(words)) return "credential";
  return isUuid(value) && /^session_?id$/.test(words) ? "innocent" : "suspect";
}

/** Judges a value by the role of its name. */
export function verdictOn(role: NameRole, name: string, value: string, place: Place, setting: Setting): Verdict {
  if (isStandIn(value)) return "innocent";
  if (role === "ambiguous") return judgeAmbiguous(name, value, place, setting);
  if (role === "secret" && isSecret(name, value, setting)) return "credential";
  if (role === "token" && isToken(name, value, place, setting)) return "credential";
  if (role !== "related" || !looksRandom(value)) return "innocent";
  return isUuid(value) ? "suspect" : "credential";
}
