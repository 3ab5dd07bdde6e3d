import type { Budget } from "../capture/budget.ts";
import { projectManifest } from "../manifest/index.ts";
import type { ManifestOptions, Tool } from "../manifest/manifest.ts";
import { citedExchanges } from "../signatures/cited-exchanges.ts";
import { inferSignatures } from "../signatures/infer-signatures.ts";
import type { Signature } from "../signatures/signature.ts";
import type { ApiDiff, ToolDiff } from "./change.ts";
import { comparePathValues } from "./compare-path-values.ts";
import { compareSignatures } from "./compare-signatures.ts";
import { jointInput, originsToCompare, type Recording } from "./joint-input.ts";

/** What one recording saw of a tool. */
interface Sighting {
  readonly signature: Signature;
  readonly paths: readonly string[];
}

function diffTool(tool: Tool, before: Sighting, after: Sighting): ToolDiff[] {
  const { name, method, path_template } = tool;
  if (before.paths.length === 0) return [{ verdict: "newly-seen", name, method, path_template, changes: [] }];
  if (after.paths.length === 0) return [{ verdict: "not-seen", name, method, path_template, changes: [] }];
  const changes = [
    ...comparePathValues(tool, before.paths, after.paths),
    ...compareSignatures(before.signature, after.signature),
  ];
  return changes.length > 0 ? [{ verdict: "changed", name, method, path_template, changes }] : [];
}

/**
 * Two recordings, each on its own, may learn different templates for one route. So one manifest is made of both, and
 * each tool's records from the first recording are compared with those from the second.
 */
export function diffRecordings(before: Recording, after: Recording, options: ManifestOptions, budget: Budget): ApiDiff {
  const [first, second] = originsToCompare(before, after);
  const input = jointInput({ ...before, origin: first }, { ...after, origin: second }, budget);
  const { result, limitations } = projectManifest(input, { ...options, origin: undefined });
  const { tools, records } = result;

  const half = (tool: Tool, isBefore: boolean): Tool => ({
    ...tool,
    record_ordinals: tool.record_ordinals.filter((ordinal) => ordinal < before.totalRecords === isBefore),
  });
  const halves = tools.flatMap((tool) => [half(tool, true), half(tool, false)]);
  const signatures = inferSignatures(halves, citedExchanges(tools, input));
  const pathOf = new Map(records.map(({ ordinal, path }) => [ordinal, path]));
  const sighting = (index: number): Sighting => ({
    signature: signatures[index] as Signature,
    paths: halves[index]?.record_ordinals.flatMap((ordinal) => pathOf.get(ordinal) ?? []) ?? [],
  });

  const differing = tools.flatMap((tool, index) => diffTool(tool, sighting(2 * index), sighting(2 * index + 1)));
  return {
    kind: "api-diff",
    origins: { before: first, after: second },
    changed: differing.length > 0,
    unchanged: tools.length - differing.length,
    tools: differing,
    limitations,
  };
}
