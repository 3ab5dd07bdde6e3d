import { hintsAtCredential } from "./hints.ts";
import type { OutlinedObject, Scalar } from "./json-outline.ts";
import { isAccessRoute, isCredentialName, type NameRole, roleOf, suggestsCredential } from "./names.ts";
import { disjoint, search } from "./search.ts";
import { shapesIn } from "./shapes.ts";
import { isTelling, namedValuesIn, type Spot } from "./text-spots.ts";
import { type Setting, verdictOn } from "./verdict.ts";

const LABEL = /^(?:name|key|type|field|header|id)$/i;
const CONTENT = /^(?:val|values?|new|old|current|first|second|plain|plaintext|raw|hash)$/i;
const SECRECY_FLAG = /^(?:is_?)?(?:secret|sensitive)$/i;
const USER = /^(?:user|user_?name|login|account|identity|database|db_?name)$/i;
const SCHEME = /^(?:Bearer|Basic|Token) (?=\S+$)/i;
const PIN = /^\d{4,}$/;

/** The name that an object gives to its `value`: `{"name": "DB_PASSWORD", "value": …}` or `"token": {"value": …}`. */
function contentName({ name, scalars, flags }: OutlinedObject): string | undefined {
  if (flags.some((flag) => SECRECY_FLAG.test(flag))) return "secret";
  const label = scalars.find((each) => each.kind === "string" && LABEL.test(each.name) && isLabel(each.value));
  return label?.value ?? (isCredentialName(name) ? name : undefined);
}

const isLabel = (value: string): boolean => !value.includes(" ") && suggestsCredential(value);

function roleIn(object: OutlinedObject, name: string, setting: Setting): NameRole {
  const role = roleOf(name);
  if (role === "none" || role === "ambiguous") {
    const isSchemaWord = /^(?:example|default|enum)s?$/.test(name);
    if (suggestsCredential(object.name) && !isSchemaWord) return "related";
    if ((name === "" || CONTENT.test(name) || /^sha\d+$/.test(name)) && isAccessRoute(setting.path)) return "related";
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

function membersIn(object: OutlinedObject, setting: Setting): Spot[] {
  const spots: Spot[] = [];
  const given = contentName(object);
  for (const scalar of object.scalars) {
    if (scalar.kind === "key") continue;
    const name = given !== undefined && CONTENT.test(scalar.name) ? given : scalar.name;
    const role = roleIn(object, name, setting);
    if (isTelling(role)) spots.push(spotOf(scalar, name, role, setting));
    else if (USER.test(name)) spots.push({ ...scalar, verdict: "user" });
  }
  return spots;
}

/** Each place in a text where a name or a shape points at a credential, with a verdict on its value. */
export function spotsIn(text: string, setting: Setting): Spot[] {
  const isAccessAnswer = (part: string): boolean =>
    part === text && text.length < 100_000 && isAccessRoute(setting.path);
  const spots = search(text, {
    mayHold: (part) => hintsAtCredential(part) || isAccessAnswer(part),
    inText: (part) => namedValuesIn(part, setting).concat(shapesIn(part)),
    inObject: (object) => membersIn(object, setting),
  });
  if (spots.length < 2) return spots;
  const isAccused = (spot: Spot): boolean => spot.verdict === "credential";
  return disjoint(spots.filter(isAccused)).concat(spots.filter((spot) => !isAccused(spot)));
}
