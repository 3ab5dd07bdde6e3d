import type { Command } from "commander";
import { resolve } from "../composition/container.ts";
import { DIFF_SOURCES } from "../composition/reports-module.ts";
import {
  type GlobalFlags,
  type ManifestFlags,
  manifestOptions,
  sourceFrom,
  withExamples,
  withManifestFlags,
} from "../options.ts";
import { diffText } from "../terminal/diff-text.ts";
import { print, printJson } from "../terminal/output.ts";
import { terminalJob } from "../terminal/progress.ts";

interface Flags extends GlobalFlags, ManifestFlags {
  readonly failOnChange?: boolean;
}

async function diff(before: string, after: string, flags: Flags): Promise<void> {
  const diffSources = await resolve(DIFF_SOURCES, flags);
  const request = { before: sourceFrom(before), after: sourceFrom(after), ...manifestOptions(flags) };
  const result = await diffSources(request, terminalJob());
  if (flags.json) printJson(result);
  else print(diffText(result));
  if (flags.failOnChange && result.changed) process.exitCode = 1;
}

export function addDiffCommand(program: Command): void {
  const command = program
    .command("diff")
    .description("show what changed in the API between two recordings")
    .argument("<before>", "a HAR file or an Evidence id")
    .argument("<after>", "a HAR file or an Evidence id")
    .option("--fail-on-change", "exit with 1 when the recordings differ")
    .action((before: string, after: string): Promise<void> => diff(before, after, command.optsWithGlobals<Flags>()));
  withManifestFlags(command, "all");
  withExamples(command, "diff session.har other.har", "diff session.har other.har --fail-on-change --json");
}
