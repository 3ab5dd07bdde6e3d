import type { Budget } from "../capture/budget.ts";
import type { ReadPayloads, RequestLine } from "../capture/exchange.ts";

/** What a view reads. The lines are in ascending order, and are already admitted to the budget. */
export interface ProjectionInput {
  readonly lines: readonly RequestLine[];
  readonly totalRecords: number;
  readonly readPayloads: ReadPayloads;
  readonly budget: Budget;
}

export interface Projection<Result> {
  readonly result: Result;
  readonly confidence: "derived" | "inferred";
  readonly limitations: readonly string[];
}
