import { groupLines } from "../routes/grouping.ts";
import { compareGroups, describeGroup, isTemplated } from "./describe-group.ts";
import { unusableRecords } from "./limitations.ts";
import type { ApiSurface } from "./manifest.ts";
import type { Projection, ProjectionInput } from "./projection.ts";

export function projectApiSurface(input: ProjectionInput): Projection<ApiSurface> {
  const { lines, budget } = input;
  const groups = groupLines(lines, budget).map((route) => describeGroup(route, budget));
  return {
    result: { kind: "api-surface", groups: groups.sort(compareGroups) },
    confidence: groups.some(isTemplated) ? "inferred" : "derived",
    limitations: unusableRecords(input),
  };
}
