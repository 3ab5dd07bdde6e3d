import { isJsonArray, isJsonObject, type Json, member } from "../json/json.ts";
import type { Page } from "../json/pages.ts";

/** The steps lead to the later part's first value. Where the earlier part reaches that far too, the cut is deeper. */
function joined(earlier: Json | undefined, later: Json, [step = "", ...deeper]: readonly string[]): Json {
  if (typeof earlier === "string" && typeof later === "string") return earlier + later;
  if (isJsonArray(earlier) && isJsonArray(later)) {
    const index = Number(step);
    return [...earlier.slice(0, index), joined(earlier[index], later[0] as Json, deeper), ...later.slice(1)];
  }
  if (!isJsonObject(earlier) || !isJsonObject(later)) return later;
  return { ...earlier, ...later, [step]: joined(member(earlier, step), member(later, step) as Json, deeper) };
}

const stepsOf = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));

/** The reverse of `pagesOf`. */
export const joinPages = (pages: readonly Page[]): Json =>
  pages.reduce<Json>((whole, { startsAt, content }) => joined(whole, content, stepsOf(startsAt)), null);
