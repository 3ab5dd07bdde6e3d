import type { JSONRPCMessage, JSONRPCRequest, RequestId, Transport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { CreateServer } from "./environment-server.ts";

export type Ask = (request: JSONRPCRequest, episodeName: string) => Promise<JSONRPCMessage>;

/**
 * An in-process connection to one SDK server, which the first request pins to its revision.
 * All clients share it, so each request travels under an id of its own.
 */
export function standingConnection(createServer: CreateServer): Ask {
  const pending = new Map<RequestId | undefined, { episodeName: string; settle(reply: JSONRPCMessage): void }>();
  let lastId = 0;
  const transport: Transport = {
    start: async () => {},
    close: async () => {},
    async send(reply) {
      if ("id" in reply) pending.get(reply.id)?.settle(reply);
    },
  };
  serveStdio(() => createServer((id) => pending.get(id)?.episodeName as string), { transport });

  return (request, episodeName) =>
    new Promise((resolve) => {
      const id = ++lastId;
      const settle = (reply: JSONRPCMessage): void => {
        pending.delete(id);
        resolve({ ...reply, id: request.id });
      };
      pending.set(id, { episodeName, settle });
      transport.onmessage?.({ ...request, id });
    });
}
