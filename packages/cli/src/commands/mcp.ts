import { VIEW_BUDGET_BYTES } from "@charade/adapters/memory";
import { CharadeError } from "@charade/domain";
import { type Command, Option } from "commander";
import { version } from "../../../../package.json";
import { resolve } from "../composition/container.ts";
import { USE_CASES } from "../composition/operations-module.ts";
import { type GlobalFlags, parsePort, withExamples } from "../options.ts";
import { print } from "../terminal/output.ts";

const HOST = "127.0.0.1";

interface Flags extends GlobalFlags {
  readonly http?: boolean;
  readonly port: number;
}

async function mcp(flags: Flags): Promise<void> {
  const { operationsOf, operationsServer, overHttp, overStdio } = await import("@charade/mcp/operations");
  const createServer = operationsServer(operationsOf(await resolve(USE_CASES, flags)), version);
  if (!flags.http) return overStdio(createServer, VIEW_BUDGET_BYTES);

  const { closeOnSignal, listen, requestGuard, sendFailure, sendRefusal } = await import("@charade/adapters/http");
  const [refusalOf, handleMcp] = [requestGuard(HOST), overHttp(createServer, VIEW_BUDGET_BYTES)];
  const server = await listen(
    (request, response) => {
      const refusal = refusalOf(request.headers);
      if (refusal) sendRefusal(response, refusal);
      else if (request.url?.split("?")[0] === "/mcp") handleMcp(request, response);
      else sendFailure(response, 404, new CharadeError("not_found", "unknown_path", "MCP is served at /mcp."));
    },
    { host: HOST, port: flags.port },
  );
  closeOnSignal(server.close);
  const url = `${server.url}/mcp`;
  print(flags.json ? JSON.stringify({ url }) : `Serving MCP at ${url}`);
}

export function addMcpCommand(program: Command): void {
  const command = program
    .command("mcp")
    .description("offer these commands to an agent, as an MCP server over stdio")
    .option("--http", "use streamable HTTP on loopback instead")
    .addOption(
      new Option("--port <number>", "the HTTP port; 0 picks a free one")
        .argParser(parsePort)
        .default(18764)
        .implies({ http: true }),
    )
    .action((): Promise<void> => mcp(command.optsWithGlobals<Flags>()));
  withExamples(command, "mcp", "mcp --http --port 8080");
}
