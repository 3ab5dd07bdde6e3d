import type { Budget } from "../capture/budget.ts";

/** Bytes on the heap, near enough: a reference, and a string with its entry in a set or map. */
export const SLOT_BYTES = 8;
export const keptTextBytes = (text: string): number => 48 + text.length;

const ROUTE_BYTES = 152;

export function admitRoute(budget: Budget, segments: number): void {
  budget.admit("group", ROUTE_BYTES);
  budget.admit("route-part", SLOT_BYTES * segments);
}

/** The text and the values parsed from it. */
export const parsedBodyBytes = (text: string | null): number => 3 * (text?.length ?? 0);
