import type { Budget } from "../../capture/budget.ts";
import { keptTextBytes } from "../route-costs.ts";
import { splitSuffix, topicOf } from "./spelling.ts";
import { type Trail, valueBefore } from "./trail.ts";

/** What the paths hold. A body's text that is not in it is never kept. */
export interface Vocabulary {
  /** The form in which a text occurs in the paths, as one segment or as several, if it does. */
  find(text: string): string | undefined;
  /** Whether some path has the value after a segment of this topic. */
  follows(value: string, topic: string): boolean;
}

const LONGEST_VALUE = 1024;

export function vocabularyOf(trails: readonly Trail[], budget: Budget): Vocabulary {
  const values = new Set<string>();
  const pairs = new Set<string>();
  for (const trail of trails) {
    trail.steps.forEach(({ value }, depth) => {
      const topic = topicOf(valueBefore(trail, depth));
      for (const text of value ? [value, splitSuffix(value)[0]] : []) {
        const pair = `${topic} ${text}`;
        if (!pairs.has(pair)) budget.admit("observed-value", keptTextBytes(pair));
        pairs.add(pair);
        values.add(text);
      }
    });
  }
  return {
    find(text: string): string | undefined {
      if (values.has(text)) return text;
      if (text.length > LONGEST_VALUE || !text.includes("/")) return undefined;
      const value = text.replace(/^\//, "");
      const parts = value.replace(/\/$/, "").split("/");
      return parts.every((part) => values.has(part)) ? value : undefined;
    },
    follows: (value, topic) =>
      topic !== "" && [value, value.split("/")[0]].some((text) => pairs.has(`${topic} ${text}`)),
  };
}
