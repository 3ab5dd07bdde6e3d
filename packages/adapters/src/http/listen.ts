import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { CharadeError } from "@charade/domain";

const GRACE_MS = 1000;
const LOOPBACK_FOR_WILDCARD = new Map([
  ["0.0.0.0", "127.0.0.1"],
  ["::", "::1"],
]);

export interface Address {
  readonly host: string;
  /** 0 picks a free one. */
  readonly port: number;
}

export interface Listening {
  /** Where this machine reaches the server, with no trailing slash. */
  readonly url: string;
  /** Requests under way get a moment to finish. */
  close(): Promise<void>;
}

function cannotListen({ host, port }: Address, cause: NodeJS.ErrnoException): CharadeError {
  const message =
    cause.code === "EADDRINUSE"
      ? `Port ${port} is in use. Choose another with --port, or let --port 0 pick a free one.`
      : `Cannot listen on ${host}, port ${port} (${cause.code}). Check --host and --port.`;
  return new CharadeError("invalid_request", "cannot_listen", message, { cause });
}

export async function listen(handler: RequestListener, address: Address): Promise<Listening> {
  // Agents think for long between calls, so an idle connection stays open; TCP's own probes find the dead ones.
  const server = createServer({ keepAliveTimeout: 0, keepAlive: true }, handler).listen(address.port, address.host);
  await once(server, "listening").catch((cause: NodeJS.ErrnoException) => {
    throw cannotListen(address, cause);
  });
  const bound = server.address() as AddressInfo;
  const host = LOOPBACK_FOR_WILDCARD.get(bound.address) ?? bound.address;
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${bound.port}`,
    async close() {
      const impatience = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await new Promise((closed) => server.close(closed));
      clearTimeout(impatience);
    },
  };
}

/** Closes on SIGTERM or Ctrl-C, so that the process ends with status 0. A second signal ends it at once. */
export function closeOnSignal(close: () => Promise<void>): void {
  const signals = ["SIGTERM", "SIGINT"] as const;
  const stop = (): void => {
    for (const signal of signals) process.off(signal, stop);
    void close();
  };
  for (const signal of signals) process.on(signal, stop);
}
