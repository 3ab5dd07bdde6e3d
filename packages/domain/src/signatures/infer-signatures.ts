import type { AuthScheme, Exchange } from "../capture/exchange.ts";
import { parseQuery } from "../capture/url-text.ts";
import { compareText } from "../json/json.ts";
import { addTo, partition } from "../lists/lists.ts";
import type { Tool } from "../manifest/manifest.ts";
import { isSameOperation, operationCalls } from "../operations/operation-calls.ts";
import { recordedCalls } from "../replay/batches.ts";
import { addBody, type Contents, contentsOf } from "./contents.ts";
import { type Body, readBody } from "./read-body.ts";
import { addValue, emptyShape, type Shape } from "./shape.ts";
import { schemaOf } from "./shape-schema.ts";
import type { Signature } from "./signature.ts";
import { addFields, argumentsOf, emptyFields, type TextFields, textSchema } from "./text-fields.ts";

const OK = 200;
const NOT_MODIFIED = 304;

/** What one tool's records have shown so far. */
interface Tally {
  readonly tool: Tool;
  readonly queryNames: ReadonlySet<string>;
  readonly query: TextFields;
  readonly bodies: Contents;
  readonly variables: Shape;
  readonly responses: Map<number, Contents>;
  readonly authSets: Map<string, readonly AuthScheme[]>;
  bodyRequired: boolean;
}

const emptyTally = (tool: Tool): Tally => ({
  tool,
  queryNames: new Set(tool.query_names),
  query: emptyFields(),
  bodies: new Map(),
  variables: emptyShape(),
  responses: new Map(),
  authSets: new Map(),
  bodyRequired: true,
});

const valuesByKey = <Value>(map: ReadonlyMap<string, Value>): Value[] =>
  [...map].sort(([a], [b]) => compareText(a, b)).map(([, value]) => value);

const schemeName = ({ kind, name }: AuthScheme): string => `${kind} ${name}`;

const distinctSchemes = (schemes: readonly AuthScheme[]): readonly AuthScheme[] =>
  schemes.length < 2 ? schemes : valuesByKey(new Map(schemes.map((scheme) => [schemeName(scheme), scheme])));

/** Clients often label a GET that has no body; on other methods, a label alone means that the body was not saved. */
function sentBody({ method, request_body, request_type }: Exchange): Body | undefined {
  const unsaved = request_body === null && request_type !== null && ["POST", "PUT", "PATCH"].includes(method);
  return request_body || unsaved ? readBody(request_body, request_type) : undefined;
}

function answeredBody({
  status,
  bodiless,
  content_type,
  response_body,
  response_encoding,
}: Exchange): Body | undefined {
  if (!response_body && (bodiless || status === NOT_MODIFIED || content_type === null)) return undefined;
  return readBody(response_encoding === "text" ? response_body : null, content_type);
}

function contentsFor({ responses }: Tally, status: number): Contents {
  const contents = responses.get(status) ?? new Map();
  responses.set(status, contents);
  return contents;
}

function addExchange(tallies: readonly Tally[], exchange: Exchange): void {
  const [query, sent, answered] = [parseQuery(exchange.query), sentBody(exchange), answeredBody(exchange)];
  const auth = distinctSchemes(exchange.auth);
  for (const tally of tallies) {
    addFields(tally.query, query, (name) => tally.queryNames.has(name));
    if (sent) addBody(tally.bodies, sent);
    else tally.bodyRequired = false;
    tally.authSets.set(auth.map(schemeName).join(), auth);
    if (exchange.status === 0) continue;
    const contents = contentsFor(tally, exchange.status);
    // A body saved with a 304 is the browser's copy of an earlier 200.
    if (answered) addBody(exchange.status === NOT_MODIFIED ? contentsFor(tally, OK) : contents, answered);
  }
}

/** Each operation learns from its own part of a batch. A batch that failed as a whole cannot be split. */
function addOperations(tallies: readonly Tally[], exchange: Exchange): void {
  const calls = operationCalls(exchange);
  const parts = recordedCalls(exchange, (call) => ({ ...call, tool: tallies[0]?.tool ?? null, pathValues: new Map() }));
  calls.forEach((call, index) => {
    const tally = tallies.find(({ tool }) => tool.operation && isSameOperation(tool.operation, call));
    if (!tally) return;
    if (call.variables !== undefined) addValue(tally.variables, call.variables);
    addExchange([tally], (parts.length === calls.length && parts[index]?.exchange) || exchange);
  });
}

const signatureOf = ({ tool, query, bodies, variables, responses, authSets, bodyRequired }: Tally): Signature => ({
  tool: tool.name,
  path: tool.parameters.map(({ name, observed_values }) => ({
    name,
    schema: textSchema(observed_values),
    required: true,
  })),
  query: argumentsOf(query),
  bodies: contentsOf(bodies),
  body_required: bodyRequired && bodies.size > 0,
  ...(tool.operation && { variables: schemaOf(variables) }),
  responses: [...responses]
    .sort(([a], [b]) => a - b)
    .map(([status, contents]) => ({ status, contents: contentsOf(contents) })),
  auth: distinctSchemes([...authSets.values()].flat()),
  auth_sets: valuesByKey(authSets),
});

/**
 * One signature for each tool, in the tools' order. It holds one exchange at a time, skips those that no tool cites,
 * and gives the same result in whatever order they come.
 */
export function inferSignatures(tools: readonly Tool[], exchanges: Iterable<Exchange>): Signature[] {
  const tallies = tools.map(emptyTally);
  const byOrdinal = new Map<number, Tally[]>();
  for (const tally of tallies) {
    for (const ordinal of tally.tool.record_ordinals) addTo(byOrdinal, ordinal, tally);
  }
  for (const exchange of exchanges) {
    const [routes, operations] = partition(byOrdinal.get(exchange.ordinal) ?? [], ({ tool }) => !tool.operation);
    if (routes.length > 0) addExchange(routes, exchange);
    if (operations.length > 0) addOperations(operations, exchange);
  }
  return tallies.map(signatureOf);
}
