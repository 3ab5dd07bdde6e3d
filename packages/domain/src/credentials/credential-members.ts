import type { RawExchange, RequestLine } from "../capture/index.ts";
import { type OutlinedObject, outlineJson, type Scalar } from "./json-outline.ts";
import type { Ledger } from "./ledger.ts";
import { isAccessRoute, isCredentialName, roleOf } from "./names.ts";
import { isDistinctive, isStandIn, looksRandom } from "./values.ts";

/** A member that once held a known credential holds credentials wherever that route returns it. */
export interface CredentialMembers {
  /** Looks at where an answer shows the credentials and suspects known so far. */
  learn(exchange: RawExchange): void;
  mayReturnOne(line: RequestLine): boolean;
  /** Notes the other values of the members that were learned. */
  harvest(exchange: RawExchange): void;
}

const MIN_FRAGMENT = 8;
const MAX_NEIGHBOURS = 200;
const API_ROOT = /(?:^|\/api|\/rest|\/v\d+)$/;

/** Routes are not inferred yet, so paths count as one route when their depth and last word agree. */
function routeOf({ origin, path }: RequestLine): string {
  const segments = path.split("/");
  const last = segments.findLastIndex((segment) => /^\D+$/.test(segment));
  return `${origin} ${segments.length} ${last} ${segments[last]}`;
}

/** Items under one parent, such as `/hooks/slack` and `/hooks/jira`, share a route if their objects are alike. */
function parentOf({ origin, path }: RequestLine): string {
  const parent = path.slice(0, path.lastIndexOf("/"));
  return origin + (API_ROOT.test(parent) ? path : parent);
}

const layoutOf = (object: OutlinedObject): string =>
  object.scalars.flatMap((each) => (each.kind === "key" ? [each.value] : [])).join();

const stringsOf = (object: OutlinedObject): Scalar[] => object.scalars.filter((each) => each.kind === "string");

const isFragment = (piece: string, whole: string): boolean =>
  piece.length >= MIN_FRAGMENT &&
  piece !== whole &&
  /\d/.test(piece) &&
  (whole.endsWith(piece) || whole.startsWith(piece));

export function createCredentialMembers(ledger: Ledger): CredentialMembers {
  /** Route, then member, then the length of the credential that it held. */
  const byRoute = new Map<string, Map<string, number>>();
  /** Parent path, then member, then the layout of the object that held it. */
  const byParent = new Map<string, Map<string, string>>();

  function noteFragments(object: OutlinedObject, whole: string, ordinal: number): void {
    if (object.scalars.length > MAX_NEIGHBOURS || !looksRandom(whole)) return;
    for (const { name, value } of stringsOf(object)) {
      if (roleOf(name) === "descriptive" || !isFragment(value, whole)) continue;
      ledger.note({ name, value, verdict: "credential" }, "response body", ordinal);
      ledger.noteFragment(value);
    }
  }

  return {
    learn({ line, response_body: body }) {
      if (body === null || !ledger.holdsTraced(body)) return;
      const showsIds = !isAccessRoute(line.path);
      outlineJson(body, (object) => {
        for (const { name, value } of stringsOf(object)) {
          if (showsIds) ledger.noteMember(name, value);
          if (!ledger.isKnown(value)) continue;
          noteFragments(object, value, line.ordinal);
          // A made-up password that equals some `name` says nothing about other names.
          if (isCredentialName(name) || (roleOf(name) === "descriptive" && !looksRandom(value))) continue;
          const [route, parent] = [routeOf(line), parentOf(line)];
          byRoute.set(route, (byRoute.get(route) ?? new Map()).set(name, value.length));
          if (!byParent.get(parent)?.has(name)) {
            byParent.set(parent, (byParent.get(parent) ?? new Map()).set(name, layoutOf(object)));
          }
        }
      });
    },
    mayReturnOne: (line) => byRoute.size > 0 && (byRoute.has(routeOf(line)) || byParent.has(parentOf(line))),
    harvest({ line, response_body: body }) {
      const [lengths, layouts] = [byRoute.get(routeOf(line)), byParent.get(parentOf(line))];
      outlineJson(body ?? "", (object) => {
        const layout = layouts && layoutOf(object);
        for (const { name, value } of stringsOf(object)) {
          if (!lengths?.has(name) && !(layout && layouts.get(name) === layout)) continue;
          const isAlike = looksRandom(value) || (value.length === lengths?.get(name) && isDistinctive(value));
          if (!isAlike || isStandIn(value)) continue;
          ledger.note({ name, value, verdict: "credential" }, "response body", line.ordinal);
          noteFragments(object, value, line.ordinal);
        }
      });
    },
  };
}
