import { formatQuery, parseQuery } from "../../capture/url-text.ts";
import type { Json, JsonObject } from "../../json/json.ts";
import type { Call } from "../../replay/call.ts";
import { lastName } from "../values.ts";
import { type ListQuery, type ListRules, ownCursor } from "./list-query.ts";

function cursorAt({ parameters }: ListRules, offset: number): string {
  const recorded = parameters.flatMap(([, each]) => (each.kind === "cursor" ? each.offsets : []));
  return recorded.find(([, at]) => at === offset)?.[0] ?? ownCursor(offset);
}

/** The same call, moved to the page that starts at `offset`. */
function targetAt(call: Call, rules: ListRules, offset: number, limit: number): string | undefined {
  const positions = new Map<string, number | string>([
    ["page", Math.floor(offset / limit) + 1],
    ["page-from-zero", Math.floor(offset / limit)],
    ["offset", offset],
    ["cursor", cursorAt(rules, offset)],
  ]);
  const movers = rules.parameters.filter(([input, { kind }]) => input.startsWith("query/") && positions.has(kind));
  const pairs = parseQuery(call.query);
  const mover = movers.find(([input]) => pairs.some(([name]) => name === lastName(input))) ?? movers[0];
  if (!mover) return undefined;
  const moved = [lastName(mover[0]), String(positions.get(mover[1].kind))] as const;
  const index = pairs.findIndex(([name]) => name === moved[0]);
  return `${call.path}?${formatQuery(index < 0 ? [...pairs, moved] : pairs.with(index, moved))}`;
}

/** What an envelope or a header may say about a page. A fact that does not apply is left out. */
export function pageFacts(
  call: Call,
  rules: ListRules,
  query: ListQuery,
  items: readonly Json[],
  total: number,
): JsonObject {
  const { offset, limit } = query;
  const size = limit || Math.max(total, 1);
  const [page, pages, more] = [Math.floor(offset / size) + 1, Math.ceil(total / size), offset + size < total];
  const targets = {
    first: targetAt(call, rules, 0, size),
    prev: offset > 0 ? targetAt(call, rules, Math.max(offset - size, 0), size) : undefined,
    next: more ? targetAt(call, rules, offset + size, size) : undefined,
    last: targetAt(call, rules, Math.max(pages - 1, 0) * size, size),
  };
  const links = Object.entries(targets).flatMap(([relation, target]) =>
    target ? [`<${target}>; rel="${relation}"`] : [],
  );
  const facts = {
    items,
    ...(items.length > 0 && { someItems: items }),
    ...{ total, count: items.length, offset, page, pages, more, limit: limit ?? undefined },
    ...targets,
    ...(more && { nextPage: page + 1, nextOffset: offset + size, cursor: cursorAt(rules, offset + size) }),
    ...(page > 1 && { previousPage: page - 1 }),
    ...(pages > 1 && { link: links.join(", ") }),
  };
  return Object.fromEntries(
    Object.entries(facts).filter((fact): fact is [string, NonNullable<(typeof fact)[1]>] => fact[1] !== undefined),
  );
}
