import { addTo } from "../lists/lists.ts";
import type { Basis, RecordedCall } from "../replay/call.ts";
import { requestLine } from "../replay/unobserved.ts";
import type { ToolSupport } from "../state/episode-state.ts";
import type { Difference } from "./compare-answers.ts";

const MOST_LISTED = 10;

export interface Tally {
  /** The recorded calls that were compared. */
  readonly calls: number;
  readonly agreed: number;
  /** Of the rest, those that the environment said that it cannot answer. Any others got a wrong answer. */
  readonly unobserved: number;
}

export interface FirstDifference extends Difference {
  readonly record_ordinal: number;
  readonly request: string;
  readonly basis: Basis;
}

export interface ToolAgreement extends ToolSupport, Tally {
  readonly first_difference: FirstDifference | null;
}

export interface Agreement extends Tally {
  /** The share of calls that agreed; 0 where there was none to compare. */
  readonly agreement: number;
  readonly tools: readonly ToolAgreement[];
  /** Calls that no tool makes, with the first few. They count as unobserved. */
  readonly without_tool: { readonly calls: number; readonly requests: readonly string[] };
}

/** How one recorded call fared. */
export interface Outcome {
  readonly recorded: RecordedCall;
  readonly basis: Basis;
  readonly difference: Difference | undefined;
}

const tally = (outcomes: readonly Outcome[]): Tally => ({
  calls: outcomes.length,
  agreed: outcomes.filter(({ difference }) => !difference).length,
  unobserved: outcomes.filter(({ basis }) => basis === "unobserved").length,
});

function firstOf(outcomes: readonly Outcome[]): FirstDifference | null {
  const { recorded, basis, difference } = outcomes.find((each) => each.difference) ?? {};
  if (!recorded || !basis || !difference) return null;
  return { record_ordinal: recorded.exchange.ordinal, request: requestLine(recorded.call), basis, ...difference };
}

export function agreementOf(outcomes: readonly Outcome[], support: readonly ToolSupport[]): Agreement {
  const byTool = new Map<string | undefined, Outcome[]>();
  for (const outcome of outcomes) addTo(byTool, outcome.recorded.call.tool?.name, outcome);
  const tools = support.map((each) => {
    const own = byTool.get(each.tool) ?? [];
    return { ...each, ...tally(own), first_difference: firstOf(own) };
  });
  const strays = (byTool.get(undefined) ?? []).map(({ recorded }) => requestLine({ ...recorded.call, query: "" }));
  const total = tally(outcomes);
  return {
    agreement: total.agreed / (total.calls || 1),
    ...total,
    tools,
    without_tool: { calls: strays.length, requests: [...new Set(strays)].slice(0, MOST_LISTED) },
  };
}
