import { BUNDLE_TARGETS, type BundleTarget, type ExportedBundle } from "@charade/application";
import { counted } from "@charade/domain";
import { type Command, Option } from "commander";
import { EXPORT_BUNDLE } from "../composition/bundle-module.ts";
import { resolve } from "../composition/container.ts";
import {
  type GlobalFlags,
  type ManifestFlags,
  manifestOptions,
  sourceFrom,
  withExamples,
  withManifestFlags,
} from "../options.ts";
import { print, printJson } from "../terminal/output.ts";
import { terminalJob } from "../terminal/progress.ts";
import { printable } from "../terminal/text.ts";

interface Flags extends GlobalFlags, ManifestFlags {
  readonly name?: string;
  readonly target: BundleTarget;
  readonly replayOnly?: boolean;
}

const exportText = ({ directory, name, target, tools, credentials_removed, files }: ExportedBundle): string =>
  [
    `Wrote ${name} for ${target} to ${printable(directory)}, with ${counted(tools, "tool")}:`,
    ...files.map((file) => `  ${file}`),
    `${counted(credentials_removed, "credential")} removed. The rest of the recorded data is in the bundle.`,
  ].join("\n");

async function exportTo(source: string, directory: string, flags: Flags): Promise<void> {
  const exportBundle = await resolve(EXPORT_BUNDLE, flags);
  const { name, target, replayOnly } = flags;
  const request = { source: sourceFrom(source), directory, name, target, replay_only: replayOnly };
  const bundle = await exportBundle({ ...request, ...manifestOptions(flags) }, terminalJob());
  if (flags.json) printJson(bundle);
  else print(exportText(bundle));
}

export function addExportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("write the environment as a bundle that runs by itself")
    .argument("<source>", "a HAR file or an Evidence id")
    .argument("<dir>", "a folder that is new or empty")
    .option("--name <name>", "the environment's name (default: from the app's host)")
    .addOption(
      new Option("--target <target>", "the framework to write for").choices(BUNDLE_TARGETS).default("agentenv"),
    )
    .option("--replay-only", "have it answer only recorded requests")
    .action((source: string, dir: string): Promise<void> => exportTo(source, dir, command.optsWithGlobals<Flags>()));
  withManifestFlags(command, "all");
  withExamples(command, "export session.har ./bundle", "export session.har ./task --name shop --target harbor");
}
