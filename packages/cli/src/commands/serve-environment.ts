import {
  type Address,
  environmentHandler,
  type HandlerOptions,
  LARGEST_REQUEST,
  type Listening,
  listen,
  requestGuard,
} from "@charade/adapters/http";
import { type Environment, type EnvironmentData, openEnvironment } from "@charade/domain";
import { version } from "../../../../package.json";

export interface ServeOptions extends Address, Pick<HandlerOptions, "token" | "tokenGuardsAppRoutes" | "seedFolder"> {
  /** Host names beyond loopback's, or `*`. A bind that is not loopback needs at least one. */
  readonly allowedHosts?: readonly string[];
  /** Replaces the data's own name, on the card and in MCP. */
  readonly name?: string;
  readonly replayOnly?: boolean;
}

export interface Served extends Listening {
  readonly environment: Environment;
}

/** The SDK is loaded by the first MCP request, so plain HTTP and health checks never wait for it. */
function lazyMcpHandler(environment: Environment): HandlerOptions["handleMcp"] {
  let handleMcp: Promise<HandlerOptions["handleMcp"]> | undefined;
  return async (...request) => {
    handleMcp ??= import("@charade/mcp/environment").then(({ environmentServer, episodesOverHttp }) =>
      episodesOverHttp(environmentServer(environment, version)),
    );
    return (await handleMcp)(...request);
  };
}

/** Serves MCP, the agentenv paths and the app's routes on one port. It needs no store, HAR reader or container. */
export async function serveEnvironment(data: EnvironmentData, options: ServeOptions): Promise<Served> {
  const guard = requestGuard(options.host, options.allowedHosts);
  const environment = openEnvironment({ ...data, name: options.name ?? data.name }, options);
  const handler = environmentHandler(environment, { ...options, guard, handleMcp: lazyMcpHandler(environment) });
  return { ...(await listen(handler, options)), environment };
}

export async function serveOverStdio(environment: Environment): Promise<void> {
  const { environmentServer, episodeOverStdio } = await import("@charade/mcp/environment");
  episodeOverStdio(environmentServer(environment, version), LARGEST_REQUEST);
}
