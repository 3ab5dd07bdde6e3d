import {
  CharadeError,
  type Environment,
  type Json,
  type JsonObject,
  listedTools,
  member,
  parseJson,
} from "@charade/domain";
import { seedDocuments } from "./seed-parts.ts";

export const CARD_PATH = "/.well-known/agent-env.json";
export const DATA_PATH = "/agentenv";
export const MCP_PATH = "/mcp";

const [PARSE_ERROR, INVALID_REQUEST, UNKNOWN_METHOD, INVALID_PARAMS, FAILED] = [-32700, -32600, -32601, -32602, -32000];

/** One episode, as the data plane sees it. */
interface DataPlane {
  readonly environment: Environment;
  readonly episodeName: string;
  readonly seedFolder: string | undefined;
}

const OPERATIONS = new Map<string, (plane: DataPlane, params: Json | undefined) => JsonObject>([
  [
    "data/reset",
    ({ environment, episodeName }) => {
      environment.drop(episodeName);
      return {};
    },
  ],
  [
    "data/add",
    ({ environment, episodeName, seedFolder }, params) => {
      const documents = seedDocuments(member(params, "parts"), seedFolder);
      environment.episode(episodeName).add(documents);
      return {};
    },
  ],
  [
    "data/get",
    ({ environment, episodeName }) => ({
      parts: [{ kind: "data", data: environment.episode(episodeName).snapshot() }],
    }),
  ],
]);

export const agentCard = (environment: Environment, prefix: string): object => ({
  name: environment.name,
  protocolVersion: "1.0",
  url: prefix + DATA_PATH,
  preferredTransport: "JSONRPC",
  additionalInterfaces: [{ url: prefix + MCP_PATH, transport: "mcp" }],
  capabilities: {
    extensions: null,
    operations: [...OPERATIONS.keys()],
    tools: listedTools(environment).map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  },
});

function outcomeOf(request: Json | undefined, plane: DataPlane): JsonObject {
  if (request === undefined) return { error: { code: PARSE_ERROR, message: "The body is not JSON." } };
  const method = member(request, "method");
  if (member(request, "jsonrpc") !== "2.0" || typeof method !== "string") {
    return { error: { code: INVALID_REQUEST, message: "Send one JSON-RPC 2.0 request." } };
  }
  const operation = OPERATIONS.get(method);
  if (!operation)
    return { error: { code: UNKNOWN_METHOD, message: `The methods are: ${[...OPERATIONS.keys()].join(", ")}.` } };
  try {
    return { result: operation(plane, member(request, "params")) };
  } catch (error) {
    const { reason, message } = CharadeError.from(error);
    if (reason === "parts") return { error: { code: INVALID_PARAMS, message, data: { detail: message } } };
    return { error: { code: FAILED, message, data: { code: `${method.replace("data/", "")}_failed` } } };
  }
}

/** The protocol sends its errors too with HTTP status 200. */
export function answerDataPlane(body: string, plane: DataPlane): JsonObject {
  const request = parseJson(body);
  const id = member(request, "id");
  return { jsonrpc: "2.0", id: typeof id === "object" ? null : (id ?? null), ...outcomeOf(request, plane) };
}
