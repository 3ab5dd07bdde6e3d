import { partition } from "../lists/lists.ts";
import { groupLines, mergeRoutes } from "../routes/grouping.ts";
import { applyPins, parsePins } from "../routes/pins.ts";
import type { Route } from "../routes/route.ts";
import { compareGroups, describeGroup, isTemplated } from "./describe-group.ts";
import { describeTools, recordPointers } from "./describe-tools.ts";
import { idleOptions, uncomparedRoutes, unusableRecords, whyNoTools } from "./limitations.ts";
import type { ExcludedGroup, Manifest, ManifestOptions } from "./manifest.ts";
import { splitByOperation } from "./operation-routes.ts";
import { manifestName, otherApiOrigins, primaryOrigin, rankOrigins } from "./origins.ts";
import { pathFilter } from "./path-filter.ts";
import type { Projection, ProjectionInput } from "./projection.ts";
import { exclusionReason, toolTest } from "./route-answers.ts";
import { applySpellingRules, applyTemplateRules, orderedRules } from "./template-rules.ts";

const UNKNOWNS: Manifest["unknowns"] = [
  {
    kind: "authorization-model",
    detail: "The recording shows what one client was allowed to do, not who else may call a route.",
  },
  {
    kind: "response-semantics",
    detail: "Statuses and content types are those seen. They do not say what an answer means, or what else may come.",
  },
  {
    kind: "state-transition",
    detail: "The manifest does not say what a call changes, or how one call affects the answer to another.",
  },
];

export function projectManifest(input: ProjectionInput, options: ManifestOptions = {}): Projection<Manifest> {
  const { budget } = input;
  const rules = orderedRules(options.template_rules ?? []);
  const pins = parsePins(options.routes ?? []);
  const filter = pathFilter(options);

  const groups = groupLines(input.lines, budget);
  const origins = rankOrigins(groups);
  const origin = primaryOrigin(origins, options.origin);
  const [own, foreign] = partition(groups, (group) => group.origin === origin);

  // The rules see every record first, so that a pin or a filter changes no other route's template.
  const { kept, filtered, idle: idlePatterns } = filter(applyTemplateRules(own, rules, input));
  const { pinned, unpinned, idle: idlePins } = applyPins(kept, pins, budget);
  const isTool = toolTest(own);
  const [pinnedTools, pinnedRest] = partition(pinned, isTool);
  const [inferredTools, inferredRest] = partition(unpinned, isTool);
  const operations = rules.includes("rpc-operation") ? splitByOperation(inferredTools, input) : inferredTools;
  const tools = describeTools([...pinnedTools, ...operations], input);

  const exclude = (routes: readonly Route[], reason: (route: Route) => ExcludedGroup["reason"]): ExcludedGroup[] =>
    mergeRoutes(routes).map((route) => {
      const { record_ordinals, ...group } = describeGroup(route, budget);
      return { ...group, reason: reason(route), record_ordinals };
    });
  const excluded = [
    ...exclude([...pinnedRest, ...inferredRest], exclusionReason),
    ...exclude(filtered, () => "filtered"),
    ...exclude(applySpellingRules(foreign, rules), () => "other-origin"),
  ].sort(compareGroups);

  const otherOrigins = otherApiOrigins(origins, origin);
  const result: Manifest = {
    kind: "environment-manifest",
    name: manifestName(origin),
    origin,
    template_rules: rules,
    tools,
    records: recordPointers(tools, input),
    excluded,
    ...(otherOrigins.length > 0 && { other_api_origins: otherOrigins }),
    unknowns: UNKNOWNS,
  };
  return {
    result,
    confidence: tools.some(isTemplated) || excluded.some(isTemplated) ? "inferred" : "derived",
    limitations: [
      ...unusableRecords(input),
      ...(rules.includes("sibling-variance") ? uncomparedRoutes(groups) : []),
      ...idleOptions("pinned route", idlePins),
      ...idleOptions("pattern", idlePatterns),
      ...whyNoTools(result),
    ],
  };
}
