import type { Budget } from "@charade/domain";

/** Each view starts with a budget of its own. */
export type CreateBudget = () => Budget;
