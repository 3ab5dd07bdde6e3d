import type { Parameter, Segment } from "./route.ts";
import { singular, snakeCase } from "./words.ts";

export const IDENTIFIER = /^[A-Za-z_]\w*$/;

function identifier(text: string): string {
  if (IDENTIFIER.test(text)) return text;
  const name = snakeCase(text) || "id";
  return IDENTIFIER.test(name) ? name : `_${name}`;
}

const qualified = (literal: string, name: string): string => identifier(`${singular(snakeCase(literal))}_${name}`);

function proposedName({ name, rule }: Parameter, literal: string): string {
  if (name !== undefined) return identifier(name);
  if (rule === "sibling-variance") return qualified(snakeCase(literal) || "item", "id");
  return rule === "iso-date" ? "date" : "id";
}

/**
 * One unique identifier for each parameter, in order. Of those that want one name the last keeps it, and the others
 * are told apart by the literal before them: `/orgs/{org_id}/users/{id}`.
 */
export function parameterNames(segments: readonly Segment[]): string[] {
  const wanted: { name: string; literal: string }[] = [];
  let literal = "";
  for (const segment of segments) {
    if (segment.kind === "literal") literal = segment.text;
    else wanted.push({ name: proposedName(segment, literal), literal });
  }
  if (wanted.length < 2) return wanted.map(({ name }) => name);

  const keeper = new Map(wanted.map(({ name }, index) => [name, index]));
  const taken = new Set(keeper.keys());
  const copies = new Map<string, number>();
  return wanted.map(({ name, literal }, index) => {
    if (keeper.get(name) === index) return name;
    const stem = snakeCase(literal) === "" || snakeCase(literal) === name ? name : qualified(literal, name);
    let unique = stem;
    while (taken.has(unique)) {
      const copy = (copies.get(stem) ?? 1) + 1;
      copies.set(stem, copy);
      unique = `${stem}_${copy}`;
    }
    taken.add(unique);
    return unique;
  });
}
