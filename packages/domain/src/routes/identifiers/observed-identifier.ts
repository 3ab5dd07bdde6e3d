import type { Budget } from "../../capture/budget.ts";
import type { ReadPayloads } from "../../capture/exchange.ts";
import { partition } from "../../lists/lists.ts";
import { mergeRoutes } from "../grouping.ts";
import type { Route, Segment } from "../route.ts";
import { isTooLongToCompare } from "../sibling-variance.ts";
import { type Branch, branchesAt, type Place, parentMembers } from "./branch.ts";
import { type Evidence, gatherEvidence } from "./evidence.ts";
import { isFixedVersion, itemsAmong } from "./items.ts";
import { namesToCarry, type Verdict, verdictOn } from "./names.ts";
import { parametersFor } from "./parameter.ts";
import { joinRuns } from "./runs.ts";
import { type Step, type Trail, trailsOf } from "./trail.ts";

/** Settles every place from the root on. `names` are values that an earlier round found to be items. */
function settleAll(
  trails: readonly Trail[],
  evidence: Evidence,
  names: ReadonlySet<string>,
): { routes: Route[]; verdicts: Verdict[] } {
  const settled = new Map(trails.map(({ lines }): [Trail["lines"], Segment[]] => [lines, []]));
  const verdicts: Verdict[] = [];

  const settle = (start: Place): void => {
    const going = start.trails.filter(({ steps }) => steps.length > start.depth);
    if (going.length === 0) return;
    const place = joinRuns({ ...start, trails: going }, evidence.sightings);
    const branches = branchesAt(place, evidence, parentMembers(start, evidence));
    const items = isFixedVersion(branches, place) ? new Set<Branch>() : itemsAmong(branches, place, names);
    verdicts.push(verdictOn(place, branches, items));

    const parameterOf = parametersFor([...items], place.depth);
    const depth = place.depth + 1;
    for (const branch of branches) {
      for (const { steps, lines } of branch.trails) {
        const step = steps[place.depth] as Step;
        settled.get(lines)?.push(items.has(branch) ? parameterOf(branch, step) : { kind: "literal", text: step.text });
      }
      if (!items.has(branch)) settle({ trails: branch.trails, depth, parent: branch.step.value });
    }
    settle({ trails: [...items].flatMap((item) => item.trails), depth });
  };

  settle({ trails, depth: 0, parent: "" });
  const routes = trails.map(({ route, lines }) => ({ ...route, lines, segments: settled.get(lines) as Segment[] }));
  return { routes, verdicts };
}

/** Makes a parameter of each segment that the recording shows to identify something. See docs/route-inference.md. */
export function applyObservedIdentifier(
  routes: readonly Route[],
  { readPayloads, budget }: { readonly readPayloads: ReadPayloads; readonly budget: Budget },
): Route[] {
  const [tooLong, judged] = partition(routes, isTooLongToCompare);
  const trails = trailsOf(judged, budget);
  const evidence = gatherEvidence(trails, readPayloads, budget);
  const first = settleAll(trails, evidence, new Set());
  const names = namesToCarry(first.verdicts);
  const last = names.size > 0 ? settleAll(trails, evidence, names) : first;
  return mergeRoutes([...last.routes, ...tooLong]);
}
