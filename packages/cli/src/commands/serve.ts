import { type EnvironmentData, openEnvironment } from "@charade/domain";
import type { Command } from "commander";
import { resolve } from "../composition/container.ts";
import { LOAD_ENVIRONMENT } from "../composition/environment-module.ts";
import { controlToken } from "../control-token.ts";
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
import { addressLines, serveSummary } from "../terminal/serve-summary.ts";
import type { Served } from "./serve-environment.ts";

const DEFAULT_PORT = 18765;

interface Flags extends GlobalFlags, ManifestFlags {
  readonly port?: number;
  readonly host: string;
  readonly allowHost?: string[];
  readonly stdio?: boolean;
  readonly replayOnly?: boolean;
  readonly seedFolder?: string;
}

async function startHttp(data: EnvironmentData, flags: Flags): Promise<Served & { address: string }> {
  const { isLoopback } = await import("@charade/adapters/http");
  const { serveEnvironment } = await import("./serve-environment.ts");
  const { madeToken, ...guard } = controlToken(process.env, !isLoopback(flags.host));
  const { url, close, environment } = await serveEnvironment(data, {
    ...flags,
    port: flags.port ?? DEFAULT_PORT,
    allowedHosts: flags.allowHost,
    ...guard,
  });
  return {
    url,
    environment,
    close,
    address: flags.json ? JSON.stringify({ url, token: madeToken }) : addressLines(url, madeToken),
  };
}

async function serve(source: string, flags: Flags): Promise<void> {
  const load = await resolve(LOAD_ENVIRONMENT, flags);
  const loaded = await load({ source: sourceFrom(source), ...manifestOptions(flags) }, terminalJob());
  const data = { ...loaded, name: process.env.ENVIRONMENT_NAME || loaded.name };
  const http = flags.stdio && flags.port === undefined ? undefined : await startHttp(data, flags);
  const environment = http?.environment ?? openEnvironment(data, flags);
  const { closeOnSignal } = await import("@charade/adapters/http");
  // An MCP client stops its server by closing stdin, so a signal does the same.
  closeOnSignal(http && !flags.stdio ? http.close : async () => void process.stdin.destroy());
  printHint(`${serveSummary(environment)}\n`);
  // With --stdio, stdout belongs to MCP.
  if (http) (flags.stdio ? printHint : print)(http.address);
  if (!flags.stdio) return;
  if (http) process.stdin.once("close", http.close);
  await (await import("./serve-environment.ts")).serveOverStdio(environment);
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
