import { toolsWithAllRules } from "@charade/application";
import { type Command, Option } from "commander";
import { resolve } from "../composition/container.ts";
import { STUDY_SOURCE } from "../composition/views-module.ts";
import {
  type GlobalFlags,
  type ManifestFlags,
  manifestOptions,
  sourceFrom,
  withExamples,
  withManifestFlags,
} from "../options.ts";
import { manifestTable } from "../terminal/manifest-table.ts";
import { print, printJson } from "../terminal/output.ts";
import { terminalJob } from "../terminal/progress.ts";
import { printReport, type ReportFormat } from "./manifest-formats.ts";

interface Flags extends GlobalFlags, ManifestFlags {
  readonly format: "table" | "json" | ReportFormat;
}

async function manifest(sourceText: string, flags: Flags): Promise<void> {
  const [source, options] = [sourceFrom(sourceText), manifestOptions(flags)];
  if (flags.format === "openapi" || flags.format === "html") return printReport(flags.format, source, options, flags);
  const studySource = await resolve(STUDY_SOURCE, flags);
  await studySource(source, options, terminalJob(), (study) => {
    if (flags.json || flags.format === "json") printJson(study.evidence);
    else print(manifestTable(study.evidence, toolsWithAllRules(study, options)));
  });
}

export function addManifestCommand(program: Command): void {
  const command = program
    .command("manifest")
    .description("list a recording's API as tools")
    .argument("<source>", "a HAR file or an Evidence id")
    .addOption(
      new Option("--format <format>", "what to print").choices(["table", "json", "openapi", "html"]).default("table"),
    )
    .action((source: string): Promise<void> => manifest(source, command.optsWithGlobals<Flags>()));
  withManifestFlags(command, "none");
  withExamples(
    command,
    "manifest session.har",
    "manifest session.har --rules all --json",
    "manifest session.har --rules all --include '/api/**' --format openapi",
  );
}
