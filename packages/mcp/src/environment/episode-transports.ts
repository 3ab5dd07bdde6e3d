import type { IncomingMessage, ServerResponse } from "node:http";
import { DEFAULT_EPISODE } from "@charade/domain";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  classifyInboundRequest,
  createMcpHandler,
  isJSONRPCRequest,
  isJsonContentType,
  type JSONRPCRequest,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import { overStdio } from "../operations/transports.ts";
import type { CreateServer } from "./environment-server.ts";
import { standingConnection } from "./standing-connection.ts";

const STATELESS_REVISION = "2026-07-28";
/** The SDK tells its factory only of the request, so the episode rides on that. A client's own value is overwritten. */
const EPISODE_HEADER = "charade-episode";

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

/** The protocol era of a tool call whose headers are all in order; `undefined` for any other request. */
function eraOfToolCall({ method = "", headers }: IncomingMessage, message: unknown): "legacy" | "modern" | undefined {
  const { accept = "", "mcp-protocol-version": revision = "" } = headers as Record<string, string | undefined>;
  const isWellSent =
    method === "POST" && isJsonContentType(headers["content-type"]) && accept.includes("application/json");
  if (!isWellSent || !isJSONRPCRequest(message) || message.method !== "tools/call") return undefined;
  const { kind } = classifyInboundRequest({ httpMethod: method, protocolVersionHeader: revision, body: message });
  if (kind === "legacy") return SUPPORTED_PROTOCOL_VERSIONS.includes(revision) ? kind : undefined;
  const isNamed = headers["mcp-method"] === message.method && headers["mcp-name"] === message.params?.name;
  return kind === "modern" && revision === STATELESS_REVISION && isNamed ? kind : undefined;
}

/**
 * The SDK's HTTP handler builds a server and web streams for each request, which costs several times the call itself.
 * So tool calls go over standing connections, and the handler gets the rest, with every request that is in error.
 */
export function episodesOverHttp(
  createServer: CreateServer,
): (request: IncomingMessage, response: ServerResponse, body: string, episodeName: string) => Promise<void> {
  const connections = { legacy: standingConnection(createServer), modern: standingConnection(createServer) };
  const handle = toNodeHandler(
    createMcpHandler(({ requestInfo }) => createServer(() => String(requestInfo?.headers.get(EPISODE_HEADER)))),
  );
  return async (request, response, body, episodeName) => {
    const message = parsed(body);
    const era = eraOfToolCall(request, message);
    const reply = era && (await connections[era](message as JSONRPCRequest, episodeName));
    if (reply && "result" in reply) {
      const text = JSON.stringify(reply);
      response
        .writeHead(200, { "content-type": "application/json", "content-length": Buffer.byteLength(text) })
        .end(text);
    } else {
      request.headers[EPISODE_HEADER] = episodeName;
      await handle(request, response, message);
    }
  };
}

export const episodeOverStdio = (createServer: CreateServer, largestRequest: number): void =>
  overStdio(() => createServer(() => DEFAULT_EPISODE), largestRequest);
