import { isUuid } from "../capture/uuid.ts";
import { ANY_ESCAPE, unescaped } from "./encodings.ts";
import { hintsAtCredential } from "./hints.ts";
import type { OutlinedObject, Scalar } from "./json-outline.ts";
import { isCredentialName, isTelling, type NameRole, roleOf, suggestsCredential } from "./names.ts";
import { disjoint, search } from "./search.ts";
import { shapesIn } from "./shapes.ts";
import { namedValuesIn, type Spot } from "./text-spots.ts";
import { looksRandom } from "./values.ts";
import { type Setting, verdictOn } from "./verdict.ts";

const LABEL = /^(?:[a-z]*_?(?:name|key)|type|field|header|id|setting|path)$/i;
const CONTENT = /^(?:val|values|[a-z]*_?value|new|old|current|first|second|plain|plaintext|raw)$/i;
const SECRECY_FLAG = /^(?:is_?)?(?:secret|sensitive)$/i;
const USER = /^(?:user|user_?name|login|account|identity|database|db_?name)$/i;
/** The private parts of a JSON Web Key (RFC 7518, section 6). */
const PRIVATE_PART = /^(?:[dkpq]|d[pq]|qi)$/;
const ISSUED = /^(?:access|refresh|result|data)$/i;
const SCHEME = /^(?:Bearer|Basic|Token) (?=\S+$)/i;
const GRAPHQL_ARGUMENT = /\b(\w{1,100})\s*:\s*\$(\w+)/g;
const BARE_TOKEN = /^[\w.~+/=-]{20,4000}$/;
const PIN = /^\d{4,}$/;

/** The name that an object gives to its `value`: `{"name": "DB_PASSWORD", "value": …}` or `"token": {"value": …}`. */
function contentName({ name, scalars, flags }: OutlinedObject): string | undefined {
  if (flags.some((flag) => SECRECY_FLAG.test(flag))) return "secret";
  const label = scalars.find((each) => each.kind === "string" && LABEL.test(each.name) && isLabel(each.value));
  return label?.value ?? (isCredentialName(name) ? name : undefined);
}

const isLabel = (value: string): boolean => !/ |.\//.test(value) && suggestsCredential(value);

/** What a login sends as a secret's id proves who logs in. What it answers with alone may be a token, under any name. */
function isLoginToken(object: OutlinedObject, { name, value }: Scalar, { sent }: Setting): boolean {
  const isAlone = object.name === "" && object.scalars.length === 2 && !/.(?:_id|Id|ID)$/.test(name);
  return (sent ? /secret/i.test(name) : isAlone || ISSUED.test(name)) && looksRandom(value);
}

function roleIn(object: OutlinedObject, name: string, setting: Setting): NameRole {
  const role = roleOf(name);
  if (role === "none" || role === "ambiguous") {
    const isSchemaWord = /^(?:example|default|enum)s?$/.test(name);
    if (suggestsCredential(object.name) && !isSchemaWord) return "related";
    if ((name === "" || CONTENT.test(name) || /^sha\d+$/.test(name)) && setting.access) return "related";
  }
  return role;
}

function spotOf(scalar: Scalar, name: string, role: NameRole, setting: Setting): Spot {
  const numeric = scalar.kind === "number";
  const scheme = SCHEME.exec(scalar.value)?.[0].length ?? 0;
  const value = scalar.value.slice(/\d|=/.test(scalar.value) ? scheme : 0);
  const isQuantity = numeric && (!PIN.test(value) || name === "pass" || (role !== "secret" && name !== "code"));
  const verdict = isQuantity ? "innocent" : verdictOn(role, name, value, "member", setting);
  return { start: scalar.start + scalar.value.length - value.length, end: scalar.end, name, value, numeric, verdict };
}

/** `login(password: $p)` makes the variable `p` a password. */
function aliasesIn(text: string): Map<string, string> {
  const aliases = new Map<string, string>();
  if (!text.includes("variables")) return aliases;
  for (const [, argument = "", variable = ""] of unescaped(text, ANY_ESCAPE).matchAll(GRAPHQL_ARGUMENT)) {
    if (isCredentialName(argument)) aliases.set(variable, argument);
  }
  return aliases;
}

function membersIn(object: OutlinedObject, setting: Setting, aliases: Map<string, string>): Spot[] {
  const spots: Spot[] = [];
  const given = contentName(object);
  const subject = object.name === "" ? setting.subject : undefined;
  const isWebKey = object.scalars.some((each) => each.name === "kty");
  const isSalted = object.scalars.some((each) => each.name === "salt");
  const isKeyring = /(?:token|key)s$/i.test(object.name) && suggestsCredential(object.name);
  for (const [index, scalar] of object.scalars.entries()) {
    if (scalar.kind === "key") {
      if (isKeyring && looksRandom(scalar.value) && !isUuid(scalar.value)) {
        spots.push({ ...scalar, name: object.name, verdict: "suspect" });
      }
      continue;
    }
    const before = object.scalars[index - 1];
    let name = scalar.name;
    if (given !== undefined && CONTENT.test(name)) name = given;
    else if (subject !== undefined && (name === "" || CONTENT.test(name))) name = subject;
    else if (isWebKey && PRIVATE_PART.test(name)) name = "private key";
    else if (isSalted && name === "hash") name = "password hash";
    else if (object.name === "variables") name = aliases.get(name) ?? name;
    // A pair written as an array: `["X-Api-Key", "…"]`.
    else if (before?.kind === "string" && scalar.start - before.end < 5 && isPair(before.value, scalar.value)) {
      name = before.value;
    }
    const role = roleIn(object, name, setting);
    if (setting.login && !isTelling(role) && isLoginToken(object, scalar, setting)) {
      spots.push({ ...scalar, verdict: setting.sent ? "credential" : "suspect" });
    } else if (isTelling(role)) spots.push(spotOf(scalar, name, role, setting));
    else if (USER.test(name)) spots.push({ ...scalar, verdict: "user" });
  }
  return spots;
}

const isPair = (name: string, value: string): boolean => isCredentialName(name) && looksRandom(value);

/** Each place in a text where a name or a shape points at a credential, with a verdict on its value. */
export function spotsIn(text: string, setting: Setting): Spot[] {
  if (!setting.access && !hintsAtCredential(text)) return [];
  if (setting.access && !setting.sent && BARE_TOKEN.test(text) && looksRandom(text)) {
    return [{ start: 0, end: text.length, name: "", value: text, verdict: "credential" }];
  }
  const aliases = aliasesIn(text);
  const spots = search(text, {
    mayHold: (part) => part === text || hintsAtCredential(part),
    inText: (part) => namedValuesIn(part, setting).concat(shapesIn(part)),
    inObject: (object) => membersIn(object, setting, aliases),
  });
  const isAccused = (spot: Spot): boolean => spot.verdict === "credential";
  return disjoint(spots.filter(isAccused)).concat(spots.filter((spot) => !isAccused(spot)));
}
