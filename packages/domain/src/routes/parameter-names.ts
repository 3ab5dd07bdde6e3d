import type { Parameter, Segment } from "./route.ts";
import { singular, snakeCase } from "./words.ts";

export const IDENTIFIER = /^[A-Za-z_]\w*$/;

function identifier(text: string): string {
  if (IDENTIFIER.test(text)) return text;
  const name = snakeCase(text) || "id";
  return IDENTIFIER.test(name) ? name : `_${name}`;
}

const ownerName = (literal: string): string => singular(snakeCase(literal));

function proposedName({ name, rule }: Parameter, literal: string): string {
  if (name !== undefined) return identifier(name);
  if (rule === "sibling-variance") return identifier(`${ownerName(literal) || "item"}_id`);
  return rule === "iso-date" ? "date" : "id";
}

/** Numbers the repeats from the left, and leaves every other name as it is. */
function numberRepeats(names: readonly string[]): string[] {
  const wanted = new Set(names);
  const copies = new Map<string, number>();
  return names.map((name) => {
    let copy = (copies.get(name) ?? 0) + 1;
    while (copy > 1 && wanted.has(`${name}_${copy}`)) copy++;
    copies.set(name, copy);
    return copy === 1 ? name : `${name}_${copy}`;
  });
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
  return numberRepeats(
    wanted.map(({ name, literal }, index) => {
      const owner = ownerName(literal);
      const saysNothingNew = owner === "" || `${name}_`.startsWith(`${owner}_`);
      return keeper.get(name) === index || saysNothingNew ? name : identifier(`${owner}_${name}`);
    }),
  );
}
