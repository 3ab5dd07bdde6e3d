import { mergeRoutes } from "./grouping.ts";
import type { Parameter, Route, Segment } from "./route.ts";
import { mayBeTemplated } from "./stop-words.ts";

const OPAQUE = /^(?=.*\d)(?=.*[a-z])[a-z\d]{12,}$/;
const VERSION = /^v\d+(?:(?:alpha|beta|preview|rc|p)\d*)*$/;

type LiteralTest = (text: string, before: Segment | undefined) => boolean;

function templateLiterals(routes: readonly Route[], parameter: Parameter, fits: LiteralTest): readonly Route[] {
  const becomes = (segment: Segment, index: number, segments: readonly Segment[]): boolean =>
    segment.kind === "literal" && fits(segment.text, segments[index - 1]) && mayBeTemplated(segment.text);
  if (!routes.some(({ segments }) => segments.some(becomes))) return routes;
  return mergeRoutes(
    routes.map((route) => ({
      ...route,
      segments: route.segments.map((segment, index, all) => (becomes(segment, index, all) ? parameter : segment)),
    })),
  );
}

export const applyAfterUidLiteral = (routes: readonly Route[]): readonly Route[] =>
  templateLiterals(
    routes,
    { kind: "parameter", rule: "after-uid-literal", name: "uid" },
    (_text, before) => before?.kind === "literal" && before.text === "uid",
  );

export const applyOpaqueToken = (routes: readonly Route[]): readonly Route[] =>
  templateLiterals(
    routes,
    { kind: "parameter", rule: "opaque-token", name: "uid" },
    (text) => OPAQUE.test(text) && !VERSION.test(text),
  );
