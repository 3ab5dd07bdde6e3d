import type { Budget } from "../capture/budget.ts";
import type { RequestLine } from "../capture/exchange.ts";
import { addTo } from "../lists/lists.ts";
import { FORMAT_RULES, formatRuleOf } from "./format-rules.ts";
import {
  type FormatRule,
  type Parameter,
  type ParameterRule,
  type Route,
  type Segment,
  TEMPLATE_RULES,
} from "./route.ts";
import { admitRoute, keptTextBytes, SLOT_BYTES } from "./route-costs.ts";
import { isParameter, spellTemplate, splitPath } from "./template.ts";

const NARROW_TO_WIDE: readonly string[] = [...FORMAT_RULES, ...TEMPLATE_RULES, "pinned"];

/** Where the values at one place fit several rules, the widest is reported, whichever came first. */
export const isWider = (a: ParameterRule, b: ParameterRule): boolean =>
  NARROW_TO_WIDE.indexOf(a) > NARROW_TO_WIDE.indexOf(b);

/** The one grouping that both views share: by origin, method, and template under the format rules. */
export function groupLines(lines: readonly RequestLine[], budget: Budget): Route[] {
  const routes = new Map<string, Route & { segments: Segment[]; lines: RequestLine[] }>();
  const shared = new Map<string, Segment>();
  const segmentOf = (text: string, rule: FormatRule | undefined): Segment => {
    const key = rule ? `{${rule}}` : text;
    let segment = shared.get(key);
    if (!segment) {
      budget.admit("route-part", keptTextBytes(key));
      segment = rule ? { kind: "parameter", rule } : { kind: "literal", text };
      shared.set(key, segment);
    }
    return segment;
  };

  budget.admit("pointer", SLOT_BYTES * lines.length);
  for (const line of lines) {
    const { origin, method } = line;
    const parts = splitPath(line.path);
    const rules = parts.map(formatRuleOf);
    const shape = parts.map((part, index) => (rules[index] ? (rules[index] === "iso-date" ? "{date}" : "{id}") : part));
    const key = `${method} ${origin}/${shape.join("/")}`;
    const route = routes.get(key);
    if (!route) {
      admitRoute(budget, parts.length);
      const segments = parts.map((part, index) => segmentOf(part, rules[index]));
      routes.set(key, { origin, method, segments, lines: [line] });
      continue;
    }
    route.lines.push(line);
    rules.forEach((rule, index) => {
      if (rule && isWider(rule, (route.segments[index] as Parameter).rule)) route.segments[index] = segmentOf("", rule);
    });
  }
  return [...routes.values()];
}

function mergeParameters(parameters: readonly Parameter[]): Parameter {
  const widest = parameters.reduce((a, b) => (isWider(b.rule, a.rule) ? b : a));
  const cited = new Set(parameters.flatMap(({ evidence_ordinals }) => evidence_ordinals ?? []));
  return cited.size === 0 ? widest : { ...widest, evidence_ordinals: [...cited].sort((a, b) => a - b) };
}

/** Joins routes that have literals and parameters in the same places. */
export function joinRoutes<Kind extends Route>(routes: readonly Kind[]): Kind {
  const first = routes[0] as Kind;
  if (routes.length === 1) return first;
  return {
    ...first,
    segments: first.segments.map((segment, index) =>
      isParameter(segment) ? mergeParameters(routes.map(({ segments }) => segments[index] as Parameter)) : segment,
    ),
    lines: routes.flatMap(({ lines }) => lines).sort((a, b) => a.ordinal - b.ordinal),
  };
}

export const routeKey = ({ origin, method, segments }: Route): string =>
  `${method} ${origin}${spellTemplate(segments)}`;

/** Leaves one route for each origin, method and template. */
export function mergeRoutes(routes: readonly Route[]): Route[] {
  const alike = new Map<string, Route[]>();
  for (const route of routes) addTo(alike, routeKey(route), route);
  return Array.from(alike.values(), joinRoutes);
}
