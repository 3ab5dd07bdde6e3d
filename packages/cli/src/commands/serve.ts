import { randomBytes } from "node:crypto";
import { type EnvironmentData, openEnvironment } from "@charade/domain";
import type { Command } from "commander";
import { resolve } from "../composition/container.ts";
import { LOAD_ENVIRONMENT } from "../composition/environment-module.ts";
import {
  collect,
  type GlobalFlags,
  type ManifestFlags,
  manifestOptions,
  parsePort,
  sourceFrom,
  withExamples,
  withManifestFlags,
} from "../options.ts";
import { print, printHint } from "../terminal/output.ts";
import { terminalJob } from "../terminal/progress.ts";
import { addressLines, serveSummary } from "./serve-summary.ts";

const DEFAULT_PORT = 18765;

interface Flags extends GlobalFlags, ManifestFlags {
  readonly port?: number;
  readonly host: string;
  readonly allowHost?: string[];
  readonly stdio?: boolean;
  readonly replayOnly?: boolean;
  readonly seedFolder?: string;
}

async function serveStdio(data: EnvironmentData, flags: Flags): Promise<void> {
  const [{ closeOnSignal }, { serveOverStdio }] = await Promise.all([
    import("@charade/adapters/http"),
    import("./serve-environment.ts"),
  ]);
  const environment = openEnvironment(data, flags);
  printHint(serveSummary(environment));
  closeOnSignal(async () => void process.stdin.destroy());
  await serveOverStdio(environment);
}

async function serveHttp(data: EnvironmentData, flags: Flags): Promise<void> {
  const [{ closeOnSignal, isLoopback }, { serveEnvironment, serveOverStdio }] = await Promise.all([
    import("@charade/adapters/http"),
    import("./serve-environment.ts"),
  ]);
  const { AGENTENV_CONTROL_TOKEN, CHARADE_TOKEN, ENVIRONMENT_NAME } = process.env;
  const given = AGENTENV_CONTROL_TOKEN || CHARADE_TOKEN || undefined;
  const made = given || isLoopback(flags.host) ? undefined : randomBytes(24).toString("base64url");
  const { url, close, environment } = await serveEnvironment(data, {
    ...flags,
    port: flags.port ?? DEFAULT_PORT,
    allowedHosts: flags.allowHost,
    name: ENVIRONMENT_NAME || undefined,
    token: given ?? made,
    tokenGuardsAppRoutes: Boolean(AGENTENV_CONTROL_TOKEN),
  });
  closeOnSignal(flags.stdio ? async () => void process.stdin.destroy() : close);
  printHint(`${serveSummary(environment)}\n`);
  const lines = addressLines(url) + (made ? `\n  Control token (set CHARADE_TOKEN to choose it): ${made}` : "");
  (flags.stdio ? printHint : print)(flags.json ? JSON.stringify({ url, token: made }) : lines);
  if (!flags.stdio) return;
  process.stdin.once("close", close);
  await serveOverStdio(environment);
}

async function serve(source: string, flags: Flags): Promise<void> {
  const load = await resolve(LOAD_ENVIRONMENT, flags);
  const data = await load({ source: sourceFrom(source), ...manifestOptions(flags) }, terminalJob());
  return flags.stdio && flags.port === undefined ? serveStdio(data, flags) : serveHttp(data, flags);
}

export function addServeCommand(program: Command): void {
  const command = program
    .command("serve")
    .description("run a recording as an offline environment, over MCP and plain HTTP")
    .argument("<source>", "a HAR file, an Evidence id or a bundle")
    .option("--port <number>", `the port; 0 picks a free one (default: ${DEFAULT_PORT})`, parsePort)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--allow-host <name>", "a name that clients use; needed beyond loopback (repeatable)", collect)
    .option("--stdio", "speak MCP over stdio; HTTP is then served only with --port")
    .option("--replay-only", "answer only recorded requests, with no model of the app's state")
    .option("--seed-folder <dir>", "let data/add read file: URIs in this folder")
    .action((source: string): Promise<void> => serve(source, command.optsWithGlobals<Flags>()));
  withManifestFlags(command, "all");
  withExamples(command, "serve session.har", "serve session.har --stdio", "serve ./bundle --port 8080 --replay-only");
}
