import { type AuthScheme, type NamedValue, percentDecode } from "../capture/index.ts";
import { fromBase64, textOf } from "./encodings.ts";
import { hintsAtCredential } from "./hints.ts";
import { isCredentialName, isTelling, roleOf, suggestsCredential, wordsOf } from "./names.ts";
import { spotsIn } from "./spots.ts";
import { isDistinctive, isStandIn, isWordy, looksRandom } from "./values.ts";
import { HEADER_SETTING, type Sighting, type Verdict, verdictOn } from "./verdict.ts";

const SCHEME_AND_REST = /^([A-Za-z]{2,15}\d?(?:[_-][A-Za-z]{1,12}\d{0,3}){0,3}) +(\S.*)$/s;
const LOGIN_COOKIE = /sess|(?:^|_)s?sid(?:_|$)|remember|logged_in/;
const ENDS_IN_LOGIN = /(?:sess|session|sid|remember|logged_in)(?:_?id|_me)?$/;
const OWNER = "(?:org|organi[sz]ation|team|tenant|workspace|project|group|company)";
const ID_COOKIE = new RegExp(`(?:user|account|anonymous|${OWNER})_?(?:id|uuid|slug)$`);
const CHOICE_COOKIE = new RegExp(`(?:^|_)(?:last|selected|current|active|recent)_(?:.+_)?(?:id|${OWNER})$`);
const SIGNED = /^(?:s:)?([\w-]{16,})\.[\w+/=-]{20,}$/;
const ABOUT_AUTH =
  /^(?:www-authenticate|proxy-authenticate|access-control-|sec-websocket-(?:key|accept)|content-security-policy)/;

const credential = (name: string, value: string): Sighting[] =>
  isStandIn(value) ? [] : [{ name, value, verdict: "credential" }];

const isAuthorization = (name: string): boolean => name.endsWith("authorization");

/** `user:password`. Where an API key stands as the user, the password is only a filler. */
export function loginSightings(name: string, login: string): Sighting[] {
  const [user = "", ...rest] = login.split(":");
  const password = rest.join(":");
  const isFiller = !/\d/.test(password) && !looksRandom(password);
  if (password === "" ? isDistinctive(user) && /\d/.test(user) : looksRandom(user) && isFiller) {
    return credential(name, user);
  }
  return [{ name, value: user, verdict: looksRandom(user) ? "suspect" : "user" }, ...credential(name, password)];
}

/** The app shows the secret half of `12|secret`, `user:secret` or the base64 of `id:secret` by itself. */
function partsOf(name: string, whole: string): Sighting[] {
  const decoded = fromBase64(whole) ?? "";
  const parts = (/^[\w-]+:[!-~]+$/.test(decoded) ? decoded : whole).split(/[|:=](?!=?$)/);
  return parts.length > 1 ? parts.filter(looksRandom).map((value) => ({ name, value, verdict: "suspect" })) : [];
}

function authorizationSightings(name: string, header: string): Sighting[] {
  const [, scheme = "", rest = header] = SCHEME_AND_REST.exec(header) ?? [];
  if (/^[\w-]+=[^=]/.test(rest)) {
    const fields = [...rest.matchAll(/([\w-]{1,100})="?([^",\s]+)/g)];
    return fields.flatMap(([, field = "", value = ""]) =>
      /^(?:response|signature|oauth_signature|sig|mac)$/i.test(field) || isCredentialName(field)
        ? credential(name, percentDecode(value)).concat(partsOf(name, value))
        : [],
    );
  }
  const login = scheme.toLowerCase() === "basic" ? textOf(fromBase64(rest) ?? "") : "";
  return credential(name, rest).concat(login ? loginSightings(name, login) : partsOf(name, rest));
}

function cookieVerdict(name: string, value: string, httpOnly: boolean): Verdict {
  if (isStandIn(value) || !isDistinctive(value)) return "innocent";
  const words = wordsOf(name);
  const isForLogin = suggestsCredential(name) || LOGIN_COOKIE.test(words);
  if ((ID_COOKIE.test(words) || (!isForLogin && !httpOnly && CHOICE_COOKIE.test(words))) && value.length <= 36)
    return "innocent";
  if (isForLogin) {
    const isAbout = roleOf(name) === "descriptive" && !words.endsWith("id");
    const isOrdinary = /^[\d.:TZ -]+$|@/.test(value) || (isWordy(value) && value.length < 12);
    if (looksRandom(value)) return !isAbout || httpOnly ? "credential" : "innocent";
    const isNamed = httpOnly || isCredentialName(name) || ENDS_IN_LOGIN.test(words) || /\d.*\d.*\d/.test(value);
    return isNamed && !isAbout && !isOrdinary ? "credential" : "innocent";
  }
  if (httpOnly) return value.length >= 16 && /\d/.test(value) && !/^\/\w+\//.test(value) ? "suspect" : "innocent";
  return looksRandom(value) && !value.startsWith("/") ? "suspect" : "innocent";
}

export function cookieSightings({ name, value: written }: NamedValue, httpOnly = false): Sighting[] {
  const value = percentDecode(written.replace(/^"(.*)"$/, "$1"));
  const verdict = cookieVerdict(name, value, httpOnly);
  // A signed cookie holds a session id that the app may show without its signature.
  const unsigned = SIGNED.exec(value)?.[1];
  const parts = spotsIn(value, HEADER_SETTING).map((spot) => ({ ...spot, name }));
  return [{ name, value, verdict }, ...(unsigned ? [{ name, value: unsigned, verdict }] : []), ...parts];
}

const cookiesOf = (header: string): NamedValue[] =>
  header.split(";").map((pair) => {
    const equals = pair.indexOf("=");
    return { name: pair.slice(0, Math.max(equals, 0)).trim(), value: pair.slice(equals + 1).trim() };
  });

/** Some exporters join several `Set-Cookie` headers with line breaks or commas. */
const setCookieSightings = (header: string): Sighting[] =>
  header
    .split(/\n|,(?= ?[\w.-]+=)/)
    .flatMap((line) => cookieSightings(cookiesOf(line)[0] as NamedValue, /;\s*httponly/i.test(line)));

/** The credential that a header's own name announces. */
function announced({ name, value }: NamedValue): Sighting[] {
  if (isAuthorization(name)) return authorizationSightings(name, value.trim());
  const role = roleOf(name);
  if (!isTelling(role)) return [];
  if (isCredentialName(name) && /^(?:bearer|basic|token) /i.test(value)) return authorizationSightings(name, value);
  return [{ name, value, verdict: verdictOn(role, name, value, "parameter", HEADER_SETTING) }];
}

export function headerSightings(header: NamedValue): Sighting[] {
  const { name, value } = header;
  if (name === "cookie") return cookiesOf(value).flatMap((cookie) => cookieSightings(cookie));
  if (name === "set-cookie") return setCookieSightings(value);
  if ((!isTelling(roleOf(name)) && !hintsAtCredential(value)) || ABOUT_AUTH.test(name)) return [];
  const inside = spotsIn(value, HEADER_SETTING).map((spot) => ({ ...spot, name }));
  return announced(header).concat(inside);
}

/** How a request header proves who sent it, given which values are credentials. */
export function headerSchemes(header: NamedValue, isCredential: (value: string) => boolean): AuthScheme[] {
  const { name, value } = header;
  if (name === "authorization") {
    const scheme = SCHEME_AND_REST.exec(value.trim())?.[1];
    return [scheme ? { kind: "http", name: scheme.toLowerCase() } : { kind: "header", name }];
  }
  const kind = name === "cookie" ? "cookie" : "header";
  const sightings = kind === "cookie" ? headerSightings(header) : announced(header);
  return sightings
    .filter((each) => each.verdict === "credential" || (each.verdict === "suspect" && isCredential(each.value)))
    .map((each) => ({ kind, name: each.name }));
}
