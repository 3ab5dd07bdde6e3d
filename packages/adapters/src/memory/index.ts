export { byteBudget, overBudget, VIEW_BUDGET_BYTES } from "./byte-budget.ts";
export { sha256 } from "./sha256.ts";
