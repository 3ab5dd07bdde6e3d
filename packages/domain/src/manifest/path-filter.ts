import type { RequestLine } from "../capture/exchange.ts";
import { partition } from "../lists/lists.ts";
import { matchesPattern, parsePathPattern } from "../routes/path-pattern.ts";
import type { Route } from "../routes/route.ts";
import { splitPath } from "../routes/template.ts";
import type { ManifestOptions } from "./manifest.ts";

export interface Filtered {
  readonly kept: readonly Route[];
  readonly filtered: readonly Route[];
  /** The patterns that matched no record. */
  readonly idle: readonly string[];
}

/** A last segment such as `a.list,a.count` names several things, and holds the answer of each. */
function batchedPaths(parts: readonly string[]): string[][] {
  const names = parts.at(-1)?.split(/,|%2C/) ?? [];
  return names.length > 1 ? names.map((name) => [...parts.slice(0, -1), name]) : [];
}

/** Checks the patterns at once. The filter keeps a record that matches some `include`, if any is given, and no `exclude`. */
export function pathFilter({ include = [], exclude = [] }: ManifestOptions): (routes: readonly Route[]) => Filtered {
  const patterns = new Map([...include, ...exclude].map((text) => [text, parsePathPattern(text)]));

  return (routes) => {
    if (patterns.size === 0) return { kept: routes, filtered: [], idle: [] };
    const idle = new Set(patterns.keys());
    const anyMatches = (texts: readonly string[], paths: readonly string[][]): boolean => {
      const matched = texts.filter((text) => paths.some((parts) => matchesPattern(patterns.get(text) ?? [], parts)));
      for (const text of matched) idle.delete(text);
      return matched.length > 0;
    };
    const isKept = ({ path }: RequestLine): boolean => {
      const parts = splitPath(path);
      const isIncluded = include.length === 0 || anyMatches(include, [parts]);
      return !anyMatches(exclude, [parts, ...batchedPaths(parts)]) && isIncluded;
    };
    const kept: Route[] = [];
    const filtered: Route[] = [];
    for (const route of routes) {
      const [inside, outside] = partition(route.lines, isKept);
      if (inside.length > 0) kept.push({ ...route, lines: inside });
      if (outside.length > 0) filtered.push({ ...route, lines: outside });
    }
    return { kept, filtered, idle: [...idle] };
  };
}
