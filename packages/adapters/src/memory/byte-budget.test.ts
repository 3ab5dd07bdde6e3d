import { expect, test } from "@jest/globals";
import { byteBudget } from "./byte-budget.ts";

const overBudget = expect.objectContaining({ code: "resource_constraint" });

test("rule 21: the budget is 96 MiB, to the byte", () => {
  const budget = byteBudget();
  budget.admit("pointer", 96 * 2 ** 20);
  expect(() => budget.admit("pointer", 1)).toThrow(overBudget);
});

test("rule 21: borrowed bytes count while the work runs, and are then released", () => {
  const budget = byteBudget(100);
  expect(() => budget.borrow("body-parse", 80, () => budget.admit("group", 30))).toThrow(overBudget);
  expect(budget.borrow("body-parse", 100, () => "parsed")).toBe("parsed");
});

test("work that does not fit never starts", () => {
  let started = false;
  expect(() => byteBudget(10).borrow("body-parse", 11, () => (started = true))).toThrow(overBudget);
  expect(started).toBe(false);
});
