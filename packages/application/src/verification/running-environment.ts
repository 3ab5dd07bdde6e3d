import type { CallTool, Environment, EnvironmentData } from "@charade/domain";

/** A served environment, with an MCP client connected to its default episode. */
export interface RunningEnvironment {
  readonly environment: Environment;
  listTools(): Promise<string[]>;
  readonly callTool: CallTool;
  close(): Promise<void>;
}

export type StartEnvironment = (data: EnvironmentData) => Promise<RunningEnvironment>;
