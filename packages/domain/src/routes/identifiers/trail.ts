import type { Budget } from "../../capture/budget.ts";
import type { RequestLine } from "../../capture/exchange.ts";
import { percentDecode } from "../../capture/url-text.ts";
import { addTo } from "../../lists/lists.ts";
import { formatRuleOf, isFormatRule } from "../format-rules.ts";
import type { Parameter, Route, Segment } from "../route.ts";
import { isParameter, splitPath } from "../template.ts";
import { splitSuffix } from "./spelling.ts";

/** One segment of a trail. */
export interface Step {
  /** As the trail's first path spells it. */
  readonly text: string;
  /** The decoded text. */
  readonly value: string;
  /** Equal for all ids that spelling alone proves; otherwise the text. */
  readonly key: string;
  /** The parameter that spelling alone proves. */
  readonly certain?: Parameter | undefined;
  /** The parameter that a comparison with siblings guessed. */
  readonly guessed?: Parameter | undefined;
  /** It is one part of a name that a body gives whole, as in `birch/notes`. */
  readonly isKeyPart?: boolean;
}

/** Records of one route whose paths differ only in ids that spelling proves. They are judged as one. */
export interface Trail {
  readonly route: Route;
  readonly steps: readonly Step[];
  readonly lines: readonly RequestLine[];
}

const STEP_BYTES = 80;

/** `sibling-variance` folds words into an `opaque-token` parameter; those are guesses, though they bear its rule. */
const OPAQUE = /^(?=.*\d)[a-z\d]{12,}$/;

function certainParameter(segment: Segment, text: string): Parameter | undefined {
  if (isParameter(segment) && isFormatRule(segment.rule)) return segment;
  const [stem, suffix] = splitSuffix(text);
  const format = suffix && formatRuleOf(stem);
  if (format)
    return { kind: "parameter", rule: "observed-identifier", name: format === "iso-date" ? "date" : "id", suffix };
  if (!isParameter(segment) || segment.rule === "sibling-variance") return undefined;
  return segment.rule === "after-uid-literal" || OPAQUE.test(text) ? segment : undefined;
}

function stepsOf({ segments }: Route, path: string): Step[] {
  return splitPath(path).map((text, index) => {
    const segment = segments[index] as Segment;
    const certain = certainParameter(segment, text);
    const guessed = !certain && isParameter(segment) ? segment : undefined;
    return { text, value: percentDecode(text), key: certain ? `{}${certain.suffix ?? ""}` : text, certain, guessed };
  });
}

/** Takes back the merges that comparing siblings made, so that evidence can judge each of them. */
export function trailsOf(routes: readonly Route[], budget: Budget): Trail[] {
  const alike = new Map<string, { route: Route; lines: RequestLine[] }[]>();
  for (const route of routes) {
    const isGuessed = route.segments.some((segment) => isParameter(segment) && !isFormatRule(segment.rule));
    for (const lines of isGuessed ? route.lines.map((line) => [line]) : [[...route.lines]]) {
      const steps = stepsOf(route, (lines[0] as RequestLine).path);
      const key = `${route.method} ${steps.map(({ key, certain }) => key + (certain?.name ?? certain?.rule ?? "")).join("/")}`;
      if (!alike.has(key)) budget.admit("route-part", STEP_BYTES * steps.length);
      addTo(alike, key, { route, lines });
    }
  }
  // In the order of their keys, so that the order of the records decides no tie.
  return [...alike.keys()].sort().map((key) => {
    const pieces = alike.get(key) ?? [];
    const first = pieces
      .flatMap(({ route, lines }) => lines.map(({ path }) => ({ route, path })))
      .reduce((a, b) => (b.path < a.path ? b : a));
    const lines = pieces.flatMap((piece) => piece.lines).sort((a, b) => a.ordinal - b.ordinal);
    return { route: first.route, steps: stepsOf(first.route, first.path), lines };
  });
}

/** Whether nothing but a trailing slash follows the step. */
export const endsAt = ({ steps }: Trail, depth: number): boolean =>
  steps.length === depth + 1 || (steps.length === depth + 2 && steps[depth + 1]?.text === "");

/** The nearest segment before the depth that is not empty. */
export const valueBefore = ({ steps }: Trail, depth: number): string =>
  steps.findLast(({ value }, index) => index < depth && value !== "")?.value ?? "";
