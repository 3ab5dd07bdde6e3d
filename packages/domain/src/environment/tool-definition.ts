import type { QueryPair } from "../capture/url-text.ts";
import type { Json, JsonObject } from "../json/json.ts";
import type { Tool } from "../manifest/manifest.ts";
import type { Schema } from "../signatures/signature.ts";

/** `member` is one member of a JSON body, such as GraphQL's `variables`; `body` is all of it. */
type ArgumentPlace = "path" | "query" | "header" | "body" | "member";

export interface ToolArgument {
  /** What the agent writes: the name, or an alias that every client accepts. */
  readonly key: string;
  /** What the app reads. */
  readonly name: string;
  readonly in: ArgumentPlace;
  /** A nested key that has an alias holds its true name as its `title`. */
  readonly schema: Schema;
  /** Sent when the agent gives nothing. */
  readonly fallback?: Json;
  /** In a query or a form, the value travels as JSON text. */
  readonly as_json?: boolean;
}

export interface ToolAnnotations {
  readonly readOnlyHint: boolean;
  readonly destructiveHint: boolean;
  readonly idempotentHint: boolean;
  readonly openWorldHint: boolean;
}

/** How a tool's arguments become a request. */
export interface ToolRequest {
  readonly arguments: readonly ToolArgument[];
  /** The media type of the body that it sends. */
  readonly media_type: string | null;
  /** What every call sends and no agent should have to, such as a GraphQL document. */
  readonly fixed_query: readonly QueryPair[];
  readonly fixed_members: JsonObject | null;
}

/** A manifest tool, with all that an agent is told about it. */
export interface EnvironmentTool extends Tool, ToolRequest {
  readonly description: string;
  readonly annotations: ToolAnnotations;
}

/** The argument that every tool takes to get the rest of a long answer. */
export const CONTINUATION = "continuation";

export const isRequired = (argument: ToolArgument): boolean =>
  argument.in === "path" && argument.fallback === undefined;

export const inputSchema = (tool: ToolRequest): Schema => ({
  type: "object",
  properties: {
    ...Object.fromEntries(tool.arguments.map(({ key, schema }) => [key, schema])),
    [CONTINUATION]: { type: "string", description: "Only to get the rest of an answer that was cut" },
  },
  required: tool.arguments.filter(isRequired).map(({ key }) => key),
  additionalProperties: false,
});
