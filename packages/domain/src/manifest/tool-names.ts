import { compareText } from "../json/json.ts";
import { addTo } from "../lists/lists.ts";
import { parameterNames } from "../routes/parameter-names.ts";
import type { Segment } from "../routes/route.ts";
import { isParameter, spellTemplate } from "../routes/template.ts";
import { fingerprint, snakeCase } from "../routes/words.ts";
import type { ToolRoute } from "./operation-routes.ts";

const LONGEST_NAME = 60;

/** A route's end says the most about it, so words are dropped from its start until the name fits. */
function fitted(head: string, words: readonly string[], room = LONGEST_NAME): string {
  let tail = "";
  for (const word of words.filter((each) => each !== "").reverse()) {
    if (tail !== "" && head.length + word.length + tail.length >= room) break;
    tail = `_${word}${tail}`;
  }
  return (head + (tail || "_root")).slice(0, room);
}

/** The literals, and `by_<name>` for the parameters from a place on. The literal in `/uid/{uid}` adds nothing. */
function routeWords(segments: readonly Segment[], parametersFrom: number): string[] {
  const names = parameterNames(segments);
  const words: string[] = [];
  let next = 0;
  for (const [place, segment] of segments.entries()) {
    if (!isParameter(segment)) {
      words.push(snakeCase(segment.text));
      continue;
    }
    const name = snakeCase(names[next++] as string);
    if (words.at(-1) === name) words.pop();
    if (place >= parametersFrom) words.push(`${words.at(-1)?.match(/^(?:by|and)_/) ? "and" : "by"}_${name}`);
    if (segment.suffix) words.push(snakeCase(segment.suffix));
  }
  return words;
}

function shortName({ method, segments, operation }: ToolRoute): string {
  if (operation) return snakeCase(operation.name).slice(0, LONGEST_NAME) || "operation";
  const lastLiteral = segments.findLastIndex((segment) => !isParameter(segment) && segment.text !== "");
  return fitted(snakeCase(method), routeWords(segments, lastLiteral));
}

function fullName({ method, segments, operation }: ToolRoute, room?: number): string {
  const last = segments.at(-1);
  const words = [...routeWords(segments, 0), last?.kind === "literal" && last.text === "" ? "slash" : ""];
  if (!operation) return fitted(snakeCase(method), words, room);
  const head = operation.kind === "unknown" || method === "GET" ? snakeCase(method) : operation.kind;
  return fitted(head, [...words, operation.protocol === "trpc" ? "" : snakeCase(operation.name)], room);
}

const toolKey = ({ method, segments, operation }: ToolRoute): string =>
  `${spellTemplate(segments)} ${method}${operation ? ` ${operation.name} ${operation.kind} ${operation.protocol}` : ""}`;

function markedName(route: ToolRoute, attempt: number): string {
  const mark = `_${fingerprint(toolKey(route))}${attempt || ""}`;
  return fullName(route, LONGEST_NAME - mark.length) + mark;
}

/** Of the routes that want one name, the shortest gets it. On a tie, none does. */
function winner(rivals: ToolRoute[]): ToolRoute | undefined {
  const [first, second] = rivals.sort((a, b) => a.segments.length - b.segments.length);
  return first?.segments.length === second?.segments.length ? undefined : first;
}

/**
 * Each route gets the first name that it wins: `get_orgs_users`, else `get_orgs_by_id_users`, else that with a
 * fingerprint of the route. The order of the routes has no say.
 */
export function nameTools(routes: readonly ToolRoute[]): ReadonlyMap<ToolRoute, string> {
  const names = new Map<ToolRoute, string>();
  const taken = new Set<string>();
  const give = (route: ToolRoute, name: string): void => {
    names.set(route, name);
    taken.add(name);
  };
  for (const propose of [shortName, fullName]) {
    const wanted = new Map<string, ToolRoute[]>();
    for (const route of routes) if (!names.has(route)) addTo(wanted, propose(route), route);
    for (const [name, rivals] of wanted) {
      const route = winner(rivals);
      if (route && !taken.has(name)) give(route, name);
    }
  }
  const unnamed = routes.filter((route) => !names.has(route)).map((route) => ({ route, key: toolKey(route) }));
  for (const { route } of unnamed.sort((a, b) => compareText(a.key, b.key))) {
    let name = markedName(route, 0);
    for (let attempt = 1; taken.has(name); attempt++) name = markedName(route, attempt);
    give(route, name);
  }
  return names;
}
