import type { JsonObject } from "../json/json.ts";
import type { Tool } from "../manifest/manifest.ts";
import type { Content, Signature } from "../signatures/signature.ts";
import type { Endpoint } from "./endpoints.ts";
import { portableSchema } from "./portable-schema.ts";
import type { Security } from "./security.ts";

const SPANS = { description: "One or more segments: send its slashes unescaped.", "x-charade-spans": true };

const isHttpStatus = (status: number): boolean => Number.isInteger(status) && status >= 100 && status <= 599;

const contentObject = (contents: readonly Content[]): JsonObject =>
  Object.fromEntries(
    contents.map(({ media_type, schema }) => [media_type, { ...(schema && { schema: portableSchema(schema) }) }]),
  );

function parameters({ names, tools }: Endpoint, { path, query, auth }: Signature): JsonObject[] {
  const spans = (index: number): boolean =>
    tools.some((tool) => tool.path_template.includes(`{${tool.parameters[index]?.name}*}`));
  const isCredential = (name: string): boolean => auth.some((each) => each.kind === "query" && each.name === name);
  return [
    ...path.map((each, index) => ({
      ...each,
      name: names[index] ?? each.name,
      in: "path",
      ...(spans(index) && SPANS),
    })),
    ...query.filter(({ name }) => !isCredential(name)).map((each) => ({ ...each, in: "query" })),
  ];
}

/** OpenAPI needs at least one response, and has no key for a status such as 999. */
function responsesObject({ responses }: Signature): JsonObject {
  const entries = responses.map(({ status, contents }) => [
    isHttpStatus(status) ? status : `x-charade-status-${status}`,
    { description: `Seen with status ${status}.`, ...(contents.length > 0 && { content: contentObject(contents) }) },
  ]);
  const answered = responses.some(({ status }) => isHttpStatus(status));
  return {
    ...Object.fromEntries(entries),
    ...(!answered && { default: { description: "No standard answer was seen." } }),
  };
}

function carriedTool({ name, path_template, operation }: Tool, signature: Signature): JsonObject {
  return {
    name,
    path_template,
    ...(operation && {
      protocol: operation.protocol,
      operation: operation.name,
      variables: portableSchema(signature.variables ?? {}),
    }),
    responses: responsesObject(signature),
  };
}

/** The tools that an endpoint's own fields cannot describe: its RPC operations, or several merged routes. */
export const carriedTools = ({ tools }: Endpoint): readonly Tool[] =>
  tools.length > 1 || tools.some((tool) => tool.operation) ? tools : [];

export function operationObject(
  endpoint: Endpoint,
  signatureOf: (tool: Tool) => Signature,
  security: Security,
): JsonObject {
  const signature = signatureOf(endpoint.whole);
  const { bodies, body_required, auth } = signature;
  const parameterList = parameters(endpoint, signature);
  const carried = carriedTools(endpoint).map((tool) => carriedTool(tool, signatureOf(tool)));
  return {
    operationId: endpoint.whole.name,
    summary: `${endpoint.whole.method} ${endpoint.path}`,
    ...(parameterList.length > 0 && { parameters: parameterList }),
    ...(bodies.length > 0 && { requestBody: { required: body_required, content: contentObject(bodies) } }),
    responses: responsesObject(signature),
    ...(auth.length > 0 && { security: security.requirements(signature) }),
    "x-charade-records": endpoint.whole.record_ordinals.length,
    ...(carried.length > 0 && { "x-charade-tools": carried }),
  };
}
