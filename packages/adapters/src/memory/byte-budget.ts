import { type Admission, type Budget, CharadeError } from "@charade/domain";

const MIB = 2 ** 20;
export const VIEW_BUDGET_BYTES = 96 * MIB;

export const overBudget = (kind: Admission, limit: number = VIEW_BUDGET_BYTES): CharadeError =>
  new CharadeError(
    "resource_constraint",
    kind.replaceAll("-", "_"),
    `The view needs more than its ${limit / MIB} MiB budget (reached at: ${kind}). ` +
      (kind === "inline-envelope"
        ? "Retain the capture and pass its id instead of inline Evidence."
        : "Record a shorter session, or filter the recording to the app's API before you export it."),
  );

export function byteBudget(limit: number = VIEW_BUDGET_BYTES): Budget {
  let used = 0;
  const admit = (kind: Admission, bytes: number): void => {
    if (used + bytes > limit) throw overBudget(kind, limit);
    used += bytes;
  };
  return {
    admit,
    borrow(kind, bytes, work) {
      admit(kind, bytes);
      try {
        return work();
      } finally {
        used -= bytes;
      }
    },
  };
}
