import type { RequestLine } from "../capture/exchange.ts";
import { addTo } from "../lists/lists.ts";
import type { OperationCall } from "../operations/operation.ts";
import { operationCalls } from "../operations/operation-calls.ts";
import { joinRoutes, routeKey } from "../routes/grouping.ts";
import type { Route, Segment } from "../routes/route.ts";
import { admitRoute, parsedBodyBytes, SLOT_BYTES } from "../routes/route-costs.ts";
import { isParameter } from "../routes/template.ts";
import { shapeOf } from "./body-shape.ts";
import type { Tool } from "./manifest.ts";
import type { ProjectionInput } from "./projection.ts";

type ToolOperation = NonNullable<Tool["operation"]>;

/** The records of one tool: a whole route, or its calls of one operation. */
export interface ToolRoute extends Route {
  readonly operation?: ToolOperation;
}

interface OperationRoute extends Route {
  operation: ToolOperation;
  readonly lines: RequestLine[];
}

interface Request {
  readonly route: Route;
  readonly line: RequestLine;
}

const hasFixedLength = ({ segments }: Route): boolean => !segments.some((each) => isParameter(each) && each.spans);

/** Visits each route's records in order. Only a POST has its body read. */
function visitRequests(
  routes: readonly Route[],
  { readPayloads, budget }: ProjectionInput,
  visit: (request: Request, body: string | null) => void,
): void {
  const posts = new Map<number, Request>();
  for (const route of routes) {
    if (route.method === "GET") for (const line of route.lines) visit({ route, line }, null);
    if (route.method === "POST") for (const line of route.lines) posts.set(line.ordinal, { route, line });
  }
  if (posts.size === 0) return;
  for (const { ordinal, request_body } of readPayloads([...posts.keys()].sort((a, b) => a - b))) {
    budget.borrow("body-parse", parsedBodyBytes(request_body), () =>
      visit(posts.get(ordinal) as Request, request_body),
    );
  }
}

/** A tRPC path ends in its procedures, whatever the other rules made of that segment. */
const segmentsFor = ({ segments }: Route, { protocol, name }: OperationCall): readonly Segment[] =>
  protocol === "trpc" ? [...segments.slice(0, -1), { kind: "literal", text: name }] : segments;

/** One route for each kind. Calls of unknown kind, such as persisted ones, join the only kind that is known. */
function joinKinds(namesakes: readonly OperationRoute[]): ToolRoute[] {
  const known = new Set(namesakes.map(({ operation }) => operation.kind).filter((kind) => kind !== "unknown"));
  const byKind = new Map<ToolOperation["kind"], OperationRoute[]>();
  for (const route of namesakes) addTo(byKind, known.size === 1 ? [...known][0] : route.operation.kind, route);
  return Array.from(byKind, ([kind, routes]) => {
    const earliestFirst = routes.sort(
      (a, b) => (a.lines[0] as RequestLine).ordinal - (b.lines[0] as RequestLine).ordinal,
    );
    const variables_shape = earliestFirst.find(({ operation }) => operation.variables_shape)?.operation.variables_shape;
    const joined = joinRoutes(earliestFirst);
    const operation = { ...joined.operation, kind, variables_shape: variables_shape ?? null };
    return { ...joined, operation, lines: [...new Set(joined.lines)] };
  });
}

/** The `rpc-operation` rule. Records that name no operation stay behind, as the route's own tool. */
export function splitByOperation(routes: readonly Route[], input: ProjectionInput): ToolRoute[] {
  const { budget } = input;
  const found = new Map<Route, Map<string, OperationRoute>>();
  const claimed = new Set<RequestLine>();

  const cite = ({ route, line }: Request, call: OperationCall): void => {
    const { protocol, name, kind } = call;
    const operations = found.get(route) ?? new Map<string, OperationRoute>();
    const key = `${protocol} ${kind} ${name}`;
    let cited = operations.get(key);
    if (!cited) {
      admitRoute(budget, route.segments.length);
      const operation = { protocol, name, kind, variables_shape: null };
      cited = { ...route, segments: segmentsFor(route, call), operation, lines: [] };
      found.set(route, operations.set(key, cited));
    }
    if (!cited.operation.variables_shape) {
      cited.operation = { ...cited.operation, variables_shape: shapeOf(call.variables, budget) };
    }
    if (cited.lines.at(-1) === line) return;
    budget.admit("pointer", SLOT_BYTES);
    cited.lines.push(line);
    claimed.add(line);
  };
  visitRequests(routes.filter(hasFixedLength), input, (request, request_body) => {
    const { method, path, query, request_type } = request.line;
    for (const call of operationCalls({ method, path, query, request_type, request_body })) cite(request, call);
  });

  const namesakes = new Map<string, OperationRoute[]>();
  for (const operations of found.values()) {
    for (const route of operations.values()) {
      addTo(namesakes, `${routeKey(route)} ${route.operation.protocol} ${route.operation.name}`, route);
    }
  }
  const rest = routes
    .map((route) => (found.has(route) ? { ...route, lines: route.lines.filter((line) => !claimed.has(line)) } : route))
    .filter(({ lines }) => lines.length > 0);
  return [...rest, ...[...namesakes.values()].flatMap(joinKinds)];
}
