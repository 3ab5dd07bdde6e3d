import { CharadeError, type ManifestOptions, projectManifest, TEMPLATE_RULES } from "@charade/domain";
import type { Study } from "./study-source.ts";

/** The rules read bodies; past this many records that would be a noticeable wait for a mere hint. */
const MOST_RECORDS = 2000;

/** How many tools all the rules would leave, or `undefined` where they already apply or that is dear to know. */
export function toolsWithAllRules({ input, manifest }: Study, options: ManifestOptions): number | undefined {
  if (manifest.template_rules.length === TEMPLATE_RULES.length || input.lines.length > MOST_RECORDS) return undefined;
  try {
    return projectManifest(input, { ...options, template_rules: TEMPLATE_RULES }).result.tools.length;
  } catch (error) {
    // The manifest that was asked for fits the budget, so a hint that does not must not cost the user that manifest.
    if (CharadeError.from(error).code === "resource_constraint") return undefined;
    throw error;
  }
}
