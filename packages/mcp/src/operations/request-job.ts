import { setImmediate } from "node:timers/promises";
import type { Job } from "@charade/application";
import type { ServerContext } from "@modelcontextprotocol/server";

const NOTIFY_EVERY_MS = 200;

/** Reports progress where the client asked for it, and stops once the client cancels. */
export function requestJob({ mcpReq }: ServerContext): Job {
  const progressToken = mcpReq._meta?.progressToken;
  let lastNotified = 0;
  let notifications = 0;
  return {
    async checkpoint({ stage, done, total }) {
      // A cancellation can arrive only while the event loop turns.
      await setImmediate();
      mcpReq.signal.throwIfAborted();
      if (progressToken === undefined || Date.now() - lastNotified < NOTIFY_EVERY_MS) return;
      lastNotified = Date.now();
      // Each stage counts from zero in its own unit, but MCP's progress must only grow.
      const message = `${stage}: ${Math.floor((100 * done) / Math.max(total, done, 1))}%`;
      await mcpReq.notify({
        method: "notifications/progress",
        params: { progressToken, progress: ++notifications, message },
      });
    },
  };
}
