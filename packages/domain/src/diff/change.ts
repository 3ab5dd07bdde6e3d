/** A recording shows what exists, never what does not. So nothing is ever "added" or "removed". */
export type Verdict = "newly-seen" | "not-seen" | "changed";

export interface Change {
  readonly verdict: Verdict;
  /** As in `query page`, `status 404` or `response 200 $.items[].id`. */
  readonly where: string;
  /** Only for `changed`. */
  readonly before?: string;
  readonly after?: string;
}

export interface ToolDiff {
  readonly verdict: Verdict;
  readonly name: string;
  readonly method: string;
  readonly path_template: string;
  /** Empty for a tool that only one recording saw. */
  readonly changes: readonly Change[];
}

export interface ApiDiff {
  readonly kind: "api-diff";
  readonly origins: { readonly before: string | null; readonly after: string | null };
  readonly changed: boolean;
  /** How many tools both recordings saw alike. */
  readonly unchanged: number;
  readonly tools: readonly ToolDiff[];
  /** Why less may have been compared than was meant, such as a pattern that matches nothing. */
  readonly limitations: readonly string[];
}

/** Reports the keys that only one side has, and compares the values of the others. */
export function compareKeyed<Key, Value>(
  before: ReadonlyMap<Key, Value>,
  after: ReadonlyMap<Key, Value>,
  where: (key: Key) => string,
  compare: (before: Value, after: Value, key: Key) => Change[] = () => [],
): Change[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key): Change[] => {
    const [old, current] = [before.get(key), after.get(key)];
    if (old !== undefined && current !== undefined) return compare(old, current, key);
    return [{ verdict: old === undefined ? "newly-seen" : "not-seen", where: where(key) }];
  });
}

/** Compares what a place can be, such as its types. It has changed only when the two sides share none. */
export function compareChoices(before: readonly string[], after: readonly string[], where: string): Change[] {
  if (!before.some((choice) => after.includes(choice))) {
    return [{ verdict: "changed", where, before: before.join(" | "), after: after.join(" | ") }];
  }
  const asKeys = (choices: readonly string[]): Map<string, string> => new Map(choices.map((each) => [each, each]));
  return compareKeyed(asKeys(before), asKeys(after), (choice) => `${where} as ${choice}`);
}
