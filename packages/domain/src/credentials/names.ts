/**
 * How much a name says about its value.
 * - `secret`: whatever it holds is a credential (`password`, `api_key`).
 * - `token`: a credential unless it holds an ordinary word or number (`token`, `auth`).
 * - `related`: a credential if it looks random (`secrets`, `token_for_ci`).
 * - `ambiguous`: as often an id as a credential, so the place decides (`key`, `session_id`, `code`).
 * - `descriptive`: never a credential (`id`, `token_count`, `next_page_token`).
 */
export type NameRole = "secret" | "token" | "related" | "ambiguous" | "descriptive" | "none";

const oneOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;

const SECRET =
  oneOf(`pass_?(?:wor[dt]|wd|phrase|code) pwd bindpw secret seed_?phrase (?<![a-z])(?:pass|pw|psk|pin|[th]?otp|cvv|cvc)
  (?:api|access|secret|private|priv|auth|master|licen[cs]e|signing|encryption|unseal|hmac|derived|hashed)_?key
  (?:access|refresh|auth|api|bearer|session|csrf|xsrf)_?token (?:code|oauth)_verifier
  (?:auth|authorization|access|pin|otp|mfa|2fa|recovery|backup|verification|security|reset)_?code`);
const TOKEN = oneOf(`token jwt csrf xsrf bearer credential authorization authentication cookie (?<![a-z])o?auth
  (?:app|application|client|consumer|admin|account|subscription|sess|session|shared|stream|write|recovery)_?key
  saml_?response client_assertion anti_?forgery request_?digest wpnonce (?:php|j|asp_net_)sess(?:ion)?_?id`);
const CREDENTIAL_WORD = new RegExp(`(?:(${SECRET})|${TOKEN})(s?)(?=_|$)`, "g");

/** Words after a credential's name that still mean the credential, or a piece of it. */
const SAME_THING = new RegExp(
  `^(?:_${oneOf(`\\d+ value string str text plain plaintext raw hash hashed digest salt encrypted enc base b confirm
    confirmation again repeat retype new old current key code header data last first four eight prefix suffix`)})*$`,
);
const DESCRIPTION = new RegExp(
  `(?:^|_)${oneOf(`id uid uuid guid slug ref arn url uri href link endpoint path file filename dir name username user login
    email label title description placeholder message error help type kind mode method provider scheme format algorithm
    scope status state version count length size limit usage policy pattern regex field at on date time expiry expires
    expiration ttl address client owner by org organi[sz]ation tenant project workspace team group role sub symbol fingerprint commit sha etag`)}s?$`,
);
const NOT_A_LOGIN = new RegExp(
  `(?:^|_)${oneOf(`page paging pagination next prev previous continuation continue cursor scroll sync delta resume
    after before start end marker lock dedup client_request idempotency cache public publishable partition surrogate routing sort websocket`)}_?(?:page_?)?(?:token|key)s?$|(?:^|_)(?:request|object|row)_key$`,
);
const QUESTION = /^(?:has|is|use|uses|show|hide|can|allow|require|requires|enable|min|max|num|total)_/;
const AMBIGUOUS = /(?:^|_)(?:key|code|sig|signature|hmac|nonce|crumb|ticket|sid|(?:user)?sess(?:ion)?_?(?:id)?)$/;
const ACCESS_ROUTE = new RegExp(
  `[/_.-]${oneOf(`log[_-]?in sign[_-]?in auth(?:entication)?(?!/(?:users|groups|roles|permissions)) authenticate authorize
    oauth2? sso callback session$ tokens? (?:api|access)[_-]?keys? secrets? credentials? password mfa 2fa otp`)}(?![a-z])`,
  "i",
);
const LOGIN = /(?:log_?-?[io]n|sign_?-?in|authenticate|sessions?$|(?<![a-z])auth$|token\/?$)(?![a-z])/i;
const TRANSLATION_ROUTE = /[/_.-](?:i18n|l10n|locales?|lang|languages?|translations?)(?![a-z])/i;

const MAX_NAME_LENGTH = 100;
const MAX_REMEMBERED = 10_000;
const remembered = new Map<string, NameRole>();

/** `X-CSRFToken`, `user[password2]` give `x_csrf_token`, `user_password_2`. */
export const wordsOf = (name: string): string =>
  (name.match(/2fa|[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).join("_").toLowerCase();

function judge(name: string): NameRole {
  const words = wordsOf(name);
  // A random id that serves as a key falls into scraps, and some spell `pw` or `pin` by chance.
  if (/^[A-Za-z\d]{12,}$/.test(name) && words.length > name.length * 1.3) return "none";
  if (NOT_A_LOGIN.test(words)) return "descriptive";
  const last = [...words.matchAll(CREDENTIAL_WORD)].at(-1);
  const tail = last ? words.slice(last.index + last[0].length) : words;
  if (last && SAME_THING.test(tail)) {
    if (last[2] || QUESTION.test(words)) return last[1]?.endsWith("code") ? "token" : "related";
    return last[1] ? "secret" : "token";
  }
  if (words === "salt") return "related";
  if (AMBIGUOUS.test(words)) return last ? "related" : "ambiguous";
  if (DESCRIPTION.test(tail)) return "descriptive";
  return last ? "related" : "none";
}

export function roleOf(name: string): NameRole {
  if (name.length > MAX_NAME_LENGTH) return "none";
  let role = remembered.get(name);
  if (role === undefined) {
    role = judge(name);
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(name, role);
  }
  return role;
}

/** Whether a header, parameter or member of this name holds a credential. */
export function isCredentialName(name: string): boolean {
  const role = roleOf(name);
  return role === "secret" || role === "token";
}

export const isTelling = (role: NameRole): boolean => role !== "none" && role !== "descriptive";

export const suggestsCredential = (name: string): boolean => isCredentialName(name) || roleOf(name) === "related";

/** A route that logs in, or hands out keys: there, an ambiguous name means a credential. */
export const isAccessRoute = (path: string): boolean => ACCESS_ROUTE.test(path);

/** Whether a path, or the start of a GraphQL or RPC call, asks to log in. */
export const speaksOfLogin = (text: string): boolean => LOGIN.test(text);

export const isTranslationRoute = (path: string): boolean => TRANSLATION_ROUTE.test(path);
