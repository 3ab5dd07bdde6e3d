import { SEED_FOLDER, SERVER_PORT } from "@charade/adapters/bundle";
import { isLoopback } from "@charade/adapters/http";
import { CharadeError } from "@charade/domain";
import type { ServeOptions } from "./commands/serve-environment.ts";
import { type ControlToken, controlToken } from "./control-token.ts";

function portIn(text: string | undefined): number {
  if (!text) return SERVER_PORT;
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new CharadeError("invalid_request", "port", "MCP_PORT must be a number from 0 to 65535.");
}

/**
 * A bundle's server is set up by its variables. Only agentenv sets ENVIRONMENT_NAME. It reaches the server by tunnels
 * whose names cannot be known, and it either gives a token or sends none.
 */
export function runtimeOptions(env: NodeJS.ProcessEnv, name: string): ServeOptions & ControlToken {
  const { MCP_HOST, MCP_PORT, ENVIRONMENT_NAME, CHARADE_ALLOW_HOSTS } = env;
  const host = MCP_HOST || "127.0.0.1";
  return {
    host,
    port: portIn(MCP_PORT),
    name: ENVIRONMENT_NAME || undefined,
    allowedHosts: CHARADE_ALLOW_HOSTS?.match(/[^\s,]+/g) ?? [ENVIRONMENT_NAME ? "*" : name],
    ...controlToken(env, !ENVIRONMENT_NAME && !isLoopback(host)),
    seedFolder: ENVIRONMENT_NAME ? SEED_FOLDER : undefined,
  };
}
