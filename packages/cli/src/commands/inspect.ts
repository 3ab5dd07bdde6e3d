import { createReadStream } from "node:fs";
import { overBudget, VIEW_BUDGET_BYTES } from "@charade/adapters/memory";
import { CharadeError, type Json, parseJson } from "@charade/domain";
import type { Command } from "commander";
import { resolve } from "../composition/container.ts";
import { INSPECT_CAPTURE, INSPECT_VIEW } from "../composition/views-module.ts";
import { collect, type GlobalFlags, withExamples } from "../options.ts";
import { printJson } from "../terminal/output.ts";
import { terminalJob } from "../terminal/progress.ts";

async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
    size += chunk.length;
    if (size > VIEW_BUDGET_BYTES) throw overBudget("inline-envelope");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readRequest(path: string): Promise<Json> {
  const bytes = await readBytes(path).catch((error: NodeJS.ErrnoException) => {
    if (!error.syscall) throw error;
    const code = error.code === "ENOENT" ? "not_found" : "invalid_request";
    throw new CharadeError(code, "request_unreadable", `Cannot read ${path} (${error.code}). Check the path.`);
  });
  const { decodeText } = await import("@charade/adapters/text");
  const request = parseJson(decodeText(bytes));
  if (request !== undefined) return request;
  throw new CharadeError(
    "invalid_request",
    "request_syntax",
    'The request is not JSON. Give {"source": ..., "view": ...}.',
  );
}

export function addInspectCommands(program: Command): void {
  const capture = program
    .command("inspect-web-network-capture")
    .description("keep a recording in the store, without its credentials, and print its Evidence")
    .argument("<file>", "a HAR file")
    .option("--sensitive-value <text>", "also remove this string; views then refuse the capture (repeatable)", collect)
    .action(async (file: string): Promise<void> => {
      const flags = capture.optsWithGlobals<GlobalFlags & { sensitiveValue?: string[] }>();
      const inspect = await resolve(INSPECT_CAPTURE, flags);
      printJson(await inspect({ capture_path: file, sensitive_values: flags.sensitiveValue }, terminalJob()));
    });
  withExamples(capture, "inspect-web-network-capture session.har");

  const view = program
    .command("inspect-analysis-view")
    .description("print a view of a capture: api-surface, environment-manifest or environment-state")
    .argument("<request>", "a JSON file with the MCP tool's request, or - for standard input")
    .action(async (path: string): Promise<void> => {
      const inspect = await resolve(INSPECT_VIEW, view.optsWithGlobals());
      printJson(await inspect(await readRequest(path), terminalJob()));
    });
  withExamples(view, "inspect-analysis-view request.json").addHelpText(
    "after",
    '\nA request:\n  {"source": {"kind": "retained-evidence", "evidence_id": "ev_..."}, "view": {"kind": "api-surface"}}',
  );
}
