import { answered, type Branch, type Place } from "./branch.ts";
import { isPrefix } from "./spelling.ts";

/** How the values that the app answered at one place were judged. */
export interface Verdict {
  readonly parent: Place["parent"];
  /** The items that spelling alone does not prove. */
  readonly names: readonly string[];
  readonly literals: readonly string[];
  readonly hasItems: boolean;
}

export const verdictOn = ({ parent }: Place, branches: readonly Branch[], items: ReadonlySet<Branch>): Verdict => ({
  parent,
  names: answered([...items]).flatMap(({ step, value }) => (step.certain ? [] : value)),
  literals: answered(branches).flatMap((branch) => (items.has(branch) ? [] : branch.value)),
  hasItems: items.size > 0,
});

/**
 * Whether a place holds mostly known names, as `/safe/seal/letters` does beside `/safe/keys/letters`. After a mount
 * point or a parameter a route word is due, so a name there is taken for chance.
 */
export const holdsNames = (parent: Place["parent"], values: readonly string[], names: ReadonlySet<string>): boolean =>
  parent !== undefined && !isPrefix(parent) && 2 * values.filter((value) => names.has(value)).length > values.length;

/** The values that are items at one place and route words at none. Empty unless one of them was left a literal. */
export function namesToCarry(verdicts: readonly Verdict[]): Set<string> {
  const names = new Set(verdicts.flatMap((verdict) => verdict.names));
  const amongWords = verdicts.filter(
    ({ parent, literals, hasItems }) => hasItems || !holdsNames(parent, literals, names),
  );
  for (const { literals } of amongWords) for (const word of literals) names.delete(word);
  return verdicts.some(({ literals }) => literals.some((value) => names.has(value))) ? names : new Set();
}
