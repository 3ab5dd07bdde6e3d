import { randomBytes } from "node:crypto";
import { SEED_FOLDER, SERVER_PORT } from "@charade/adapters/bundle";
import { isLoopback } from "@charade/adapters/http";
import { CharadeError } from "@charade/domain";
import type { ServeOptions } from "./commands/serve-environment.ts";

function portIn(text: string | undefined): number {
  if (!text) return SERVER_PORT;
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new CharadeError("invalid_request", "port", "MCP_PORT must be a number from 0 to 65535.");
}

/**
 * A bundle's server is set up by its variables. Only agentenv sets ENVIRONMENT_NAME. It reaches the server by tunnels
 * whose names cannot be known, and it either gives a token or sends none.
 */
export function runtimeOptions(env: NodeJS.ProcessEnv, name: string): ServeOptions & { readonly madeToken?: string } {
  const { MCP_HOST, MCP_PORT, ENVIRONMENT_NAME, AGENTENV_CONTROL_TOKEN, CHARADE_TOKEN, CHARADE_ALLOW_HOSTS } = env;
  const host = MCP_HOST || "127.0.0.1";
  const token = AGENTENV_CONTROL_TOKEN || CHARADE_TOKEN || undefined;
  const madeToken = token || ENVIRONMENT_NAME || isLoopback(host) ? undefined : randomBytes(24).toString("base64url");
  return {
    host,
    port: portIn(MCP_PORT),
    name: ENVIRONMENT_NAME || undefined,
    allowedHosts: CHARADE_ALLOW_HOSTS?.match(/[^\s,]+/g) ?? [ENVIRONMENT_NAME ? "*" : name],
    token: token ?? madeToken,
    madeToken,
    tokenGuardsAppRoutes: Boolean(AGENTENV_CONTROL_TOKEN),
    seedFolder: ENVIRONMENT_NAME ? SEED_FOLDER : undefined,
  };
}
