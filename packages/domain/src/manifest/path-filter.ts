import type { RequestLine } from "../capture/exchange.ts";
import { partition } from "../routes/lists.ts";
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

/** Checks the patterns at once. The filter keeps a record that matches any `include`, if there is one, and no `exclude`. */
export function pathFilter({ include = [], exclude = [] }: ManifestOptions): (routes: readonly Route[]) => Filtered {
  const patterns = [...new Set([...include, ...exclude])].map((text) => ({ text, pattern: parsePathPattern(text) }));

  return (routes) => {
    if (patterns.length === 0) return { kept: routes, filtered: [], idle: [] };
    const idle = new Set(patterns.map(({ text }) => text));
    const isKept = ({ path }: RequestLine): boolean => {
      const parts = splitPath(path);
      const matched = patterns.filter(({ pattern }) => matchesPattern(pattern, parts)).map(({ text }) => text);
      for (const text of matched) idle.delete(text);
      const isIncluded = include.length === 0 || matched.some((text) => include.includes(text));
      return isIncluded && !matched.some((text) => exclude.includes(text));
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
