import type { Budget } from "../../capture/budget.ts";
import type { ReadPayloads } from "../../capture/exchange.ts";
import { mergeRoutes } from "../grouping.ts";
import { partition } from "../lists.ts";
import type { Route, Segment } from "../route.ts";
import { isTooLongToCompare } from "../sibling-variance.ts";
import { type Branch, branchesAt, type Place } from "./branch.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import { isFixedVersion, itemsAmong } from "./items.ts";
import { parametersFor } from "./parameter.ts";
import { joinRuns } from "./runs.ts";
import { type Step, type Trail, trailsOf } from "./trail.ts";

/** Settles the segment at a place for every trail, then each place that follows from it. */
function* settle(start: Place, settled: ReadonlyMap<Trail["lines"], Segment[]>, evidence: Evidence): Generator<Route> {
  const [ended, going] = partition(start.trails, ({ steps }) => steps.length === start.depth);
  for (const { route, lines } of ended) yield { ...route, lines, segments: settled.get(lines) as Segment[] };
  if (going.length === 0) return;

  const place = joinRuns({ ...start, trails: going }, evidence.sightings);
  const branches = branchesAt(place, evidence);
  const items = isFixedVersion(branches, place) ? new Set<Branch>() : itemsAmong(branches, place);
  const parameterOf = parametersFor([...items], place.depth);
  const depth = place.depth + 1;
  const next: Place[] = [];
  for (const branch of branches) {
    for (const trail of branch.trails) {
      const step = trail.steps[place.depth] as Step;
      const segment: Segment = items.has(branch) ? parameterOf(branch, step) : { kind: "literal", text: step.text };
      settled.get(trail.lines)?.push(segment);
    }
    if (!items.has(branch)) next.push({ trails: branch.trails, depth, parent: branch.step.value });
  }
  next.push({ trails: [...items].flatMap(({ trails }) => trails), depth });
  for (const each of next) yield* settle(each, settled, evidence);
}

/** Makes a parameter of each segment that the recording shows to identify something. See docs/route-inference.md. */
export function applyObservedIdentifier(
  routes: readonly Route[],
  { readPayloads, budget }: { readonly readPayloads: ReadPayloads; readonly budget: Budget },
): Route[] {
  const [tooLong, judged] = partition(routes, isTooLongToCompare);
  const trails = trailsOf(judged, budget);
  const evidence = gatherEvidence(trails, readPayloads, budget);
  const settled = new Map(trails.map(({ lines }): [Trail["lines"], Segment[]] => [lines, []]));
  return mergeRoutes([...settle({ trails, depth: 0, parent: "" }, settled, evidence), ...tooLong]);
}
