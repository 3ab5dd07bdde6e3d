import { CharadeError } from "../errors/charade-error.ts";
import { partition } from "../lists/lists.ts";
import { applyObservedIdentifier } from "../routes/identifiers/observed-identifier.ts";
import { type Route, TEMPLATE_RULES, type TemplateRule } from "../routes/route.ts";
import { applySiblingVariance } from "../routes/sibling-variance.ts";
import { applyAfterUidLiteral, applyOpaqueToken } from "../routes/spelling-rules.ts";
import type { ProjectionInput } from "./projection.ts";
import { servesAssets } from "./route-answers.ts";

const SPELLING_RULES: Partial<Record<TemplateRule, (routes: readonly Route[]) => readonly Route[]>> = {
  "after-uid-literal": applyAfterUidLiteral,
  "opaque-token": applyOpaqueToken,
  "sibling-variance": applySiblingVariance,
};

/** The listed rules, in the order in which they apply. */
export function orderedRules(listed: readonly TemplateRule[]): TemplateRule[] {
  const rules = TEMPLATE_RULES.filter((rule) => listed.includes(rule));
  if (rules.length === listed.length) return rules;
  const message = `List each template rule at most once, and choose from: ${TEMPLATE_RULES.join(", ")}.`;
  throw new CharadeError("invalid_request", "template_rules", message);
}

export const applySpellingRules = (routes: readonly Route[], rules: readonly TemplateRule[]): readonly Route[] =>
  rules.reduce((current, rule) => SPELLING_RULES[rule]?.(current) ?? current, routes);

/** Templates the primary origin. Pages and assets are kept apart, so that no rule folds one into a tool. */
export function applyTemplateRules(
  routes: readonly Route[],
  rules: readonly TemplateRule[],
  input: ProjectionInput,
): readonly Route[] {
  const [assets, calls] = partition(routes, servesAssets);
  const spelled = applySpellingRules(calls, rules);
  const observed = rules.includes("observed-identifier") ? applyObservedIdentifier(spelled, input) : spelled;
  return [...observed, ...applySpellingRules(assets, rules)];
}
