import { isSuccess } from "../capture/status.ts";
import { isCredentialName, isPlaceholder } from "../credentials/index.ts";
import { isJsonArray, isJsonObject, type Json, jsonType, member } from "../json/json.ts";
import { stringifyJson } from "../json/json-text.ts";
import type { RecordedCall } from "../replay/call.ts";
import { isWrite } from "../replay/writes.ts";
import { isPlural, snakeCase } from "../routes/words.ts";
import { type IdMap, isIdName, looksGenerated, nounOf } from "./id-map.ts";
import { bodyValue, type Reply } from "./reply.ts";

const LONGEST_SHOWN = 120;
const ISO_CLOCK = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;
const TIME_NAME = /(?:^|_)(?:at|time|timestamp|created|updated|modified|duration|elapsed|took|uptime|expires)(?:_ms)?$/;

export interface Difference {
  /** `status`, or a place in the body, such as `body.items[2].title`. */
  readonly at: string;
  readonly expected: string;
  readonly actual: string;
}

/** What a run knows of the ids on its two sides. */
export interface KnownIds {
  readonly map: IdMap;
  /** Whether each generated value is new to the other side's recording. */
  areNew(real: string, ours: string): boolean;
}

/** Two values at one place in the answers. The noun is what a bare `id` there would name. */
interface Place {
  readonly real: Json | undefined;
  readonly ours: Json | undefined;
  readonly step: string | number;
  readonly name: string;
  readonly noun: string;
  readonly parent?: Place;
}

/** The thing that a route is about: its last plural, as in `/posts/{id}/comments` and `/runs/create`. */
export function subjectOf({ call }: RecordedCall): string {
  const words = (call.tool?.path_template ?? call.path).split("/").filter((word) => /^[A-Za-z]/.test(word));
  return nounOf(words.findLast(isPlural) ?? words.at(-1) ?? "");
}

function shown(value: Json | undefined): string {
  if (value === undefined) return "nothing";
  if (isJsonArray(value)) return `a list of ${value.length}`;
  if (isJsonObject(value)) return "an object";
  const text = stringifyJson(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

function differenceAt(place: Place): Difference {
  const steps: string[] = [];
  for (let each = place; each.parent; each = each.parent) {
    steps.push(typeof each.step === "number" ? `[${each.step}]` : `.${each.step}`);
  }
  const at = `body${steps.reverse().join("")}`.slice(0, 2 * LONGEST_SHOWN);
  return { at, expected: shown(place.real), actual: shown(place.ours) };
}

const hasOwnId = (value: Json | undefined): boolean =>
  isJsonObject(value) && Object.keys(value).some((name) => isIdName(name) && nounOf(name) === "");

/** An envelope's members are about the route's subject. An entity's members are about what they are named for. */
function placesIn(parent: Place): Place[] {
  const { real, ours, name, noun } = parent;
  if (isJsonArray(real) && isJsonArray(ours)) {
    return real.slice(0, ours.length).map((item, step) => ({ real: item, ours: ours[step], step, name, noun, parent }));
  }
  if (!isJsonObject(real) || !isJsonObject(ours)) return [];
  const isEntity = hasOwnId(real);
  return Array.from(new Set([...Object.keys(real), ...Object.keys(ours)]), (step) => {
    const inner = member(real, step);
    const about = (isEntity || isIdName(step) ? nounOf(step) : "") || noun;
    return { real: inner, ours: member(ours, step), step, name: step, noun: about, parent };
  });
}

/** Each recording numbers its placeholders by itself. A URL may hold one; a longer text is still compared. */
const holdsPlaceholder = (value: Json | undefined): boolean =>
  isPlaceholder(value) || (typeof value === "string" && !/\s/.test(value) && value.split(/\W/).some(isPlaceholder));

/** Clocks, durations and credentials cannot be expected to repeat. */
function comparesByType({ name, real, ours }: Place): boolean {
  if (holdsPlaceholder(real) || holdsPlaceholder(ours)) return true;
  if (typeof real === "number") return TIME_NAME.test(snakeCase(name));
  if (typeof real !== "string" || typeof ours !== "string") return false;
  const isClock = ISO_CLOCK.test(real) && ISO_CLOCK.test(ours);
  const isCount = /^\d+$/.test(real) && /^\d+$/.test(ours) && TIME_NAME.test(snakeCase(name));
  return isClock || isCount || isCredentialName(name);
}

/** A create answers with its new entity's id, unless the caller chose that. */
function isMinted({ name, noun, real }: Place, recorded: RecordedCall): boolean {
  const { method, path, query, body } = recorded.call;
  if (method !== "POST" || !isIdName(name) || noun !== subjectOf(recorded) || !isWrite(recorded)) return false;
  // In `/posts/7/publish` the 7 is the subject's own. In `/posts/7/comments` it is the parent's.
  const namesSubject = !isPlural(path.split("/").findLast(Boolean) ?? "");
  const wasSent =
    (namesSubject && `${path}/`.includes(`/${real}/`)) ||
    `${query}&`.includes(`=${real}&`) ||
    body?.includes(`"${name}"`);
  return !wasSent && !(typeof real === "string" && body?.includes(`"${real}"`));
}

function scalarsAgree(place: Place, recorded: RecordedCall, { map, areNew }: KnownIds): boolean {
  const [real, ours] = [String(place.real), String(place.ours)];
  if (typeof place.real === "boolean" || real === "" || ours === "") return real === ours;
  if (isMinted(place, recorded) && map.pair(place.noun, real, ours)) return true;
  if (real === ours || comparesByType(place) || map.partnerOf(place.noun, real) === ours) return true;
  if (typeof place.real === "string" && map.translate(real, place.noun) === ours) return true;
  return looksGenerated(real) && looksGenerated(ours) && areNew(real, ours) && map.pair(place.noun, real, ours);
}

/** A tool picks its own id for a JSON-RPC request, and the answer repeats it. */
const isRpcId = ({ name, parent }: Place, { call }: RecordedCall): boolean =>
  name === "id" && parent?.parent === undefined && call.tool?.operation?.protocol === "json-rpc";

function agreesAt(place: Place, recorded: RecordedCall, ids: KnownIds): boolean {
  const { real, ours } = place;
  if (isRpcId(place, recorded)) return true;
  if (real === undefined || ours === undefined || jsonType(real) !== jsonType(ours)) return false;
  if (isJsonArray(real)) return real.length === (ours as readonly Json[]).length;
  return typeof real === "object" || scalarsAgree(place, recorded, ids);
}

/**
 * The first place where a reply differs from the recorded answer. A failure is compared by its status alone.
 * The walk goes on past a difference, to pair the ids that later calls will need.
 */
export function firstDifference(recorded: RecordedCall, reply: Reply, ids: KnownIds): Difference | undefined {
  const { status, response_body } = recorded.exchange;
  if (reply.status !== status || reply.basis === "unobserved") {
    return { at: "status", expected: String(status), actual: String(reply.status) };
  }
  if (!isSuccess(status) || reply.body === response_body) return undefined;
  const [real, ours] = [bodyValue(response_body ?? ""), bodyValue(reply.body)];
  const pending: Place[] = [{ real, ours, step: "", name: "", noun: subjectOf(recorded) }];
  let first: Place | undefined;
  for (let place = pending.pop(); place; place = pending.pop()) {
    if (!agreesAt(place, recorded, ids)) first ??= place;
    for (const inner of placesIn(place).reverse()) pending.push(inner);
  }
  return first && differenceAt(first);
}
