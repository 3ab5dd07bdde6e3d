import type { RequestListener } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, type Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";

/** `largestRequest` is in bytes. */
export function overStdio(createServer: () => Server, largestRequest: number): void {
  serveStdio(createServer, {
    transport: new StdioServerTransport(undefined, undefined, { maxBufferSize: largestRequest }),
  });
}

export function overHttp(createServer: () => Server, largestRequest: number): RequestListener {
  const limit = { maxRequestBodySize: largestRequest };
  return toNodeHandler(createMcpHandler(createServer, limit), limit);
}
