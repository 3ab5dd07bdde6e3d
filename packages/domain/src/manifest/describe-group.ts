import type { Budget } from "../capture/budget.ts";
import { compareText } from "../json/json.ts";
import type { Route } from "../routes/route.ts";
import { keptTextBytes, SLOT_BYTES } from "../routes/route-costs.ts";
import { spellTemplate } from "../routes/template.ts";
import type { Group } from "./manifest.ts";

export function describeGroup({ origin, method, segments, lines }: Route, budget: Budget): Group {
  const path_template = spellTemplate(segments);
  budget.admit("group", keptTextBytes(path_template));
  budget.admit("pointer", SLOT_BYTES * lines.length);
  return { origin, method, path_template, record_ordinals: lines.map(({ ordinal }) => ordinal) };
}

export const compareGroups = (a: Group, b: Group): number =>
  compareText(a.origin, b.origin) || compareText(a.path_template, b.path_template) || compareText(a.method, b.method);

/** Rule 20. A literal never holds a brace: a canonical path escapes it. */
export const isTemplated = ({ path_template }: Pick<Group, "path_template">): boolean => path_template.includes("{");
