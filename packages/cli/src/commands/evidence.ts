import type { CaptureEvidence } from "@charade/domain";
import type { Command } from "commander";
import { resolve } from "../composition/container.ts";
import { RETAINED_EVIDENCE } from "../composition/views-module.ts";
import { type GlobalFlags, withExamples } from "../options.ts";
import { print, printJson, printJsonPieces } from "../terminal/output.ts";
import { table } from "../terminal/text.ts";

function evidenceTable(captures: readonly CaptureEvidence[]): string {
  if (captures.length === 0) return "The store is empty. Add a recording with `charade inspect-web-network-capture`.";
  const rows = captures.map(({ evidence_id, result }) => [
    evidence_id,
    String(result.total_records),
    String(result.credentials.removed),
    result.sha256.slice(0, 12),
  ]);
  return table([["ID", "RECORDS", "CREDENTIALS REMOVED", "FILE SHA-256"], ...rows]);
}

export function addEvidenceCommands(program: Command): void {
  const evidence = program.command("evidence").description("list, export or remove retained captures");
  const flags = (): GlobalFlags => evidence.optsWithGlobals();
  withExamples(evidence, "evidence list", "evidence export ev_... > evidence.json", "evidence remove ev_...");

  evidence
    .command("list")
    .description("list the retained captures")
    .action(async () => {
      const listing = (await resolve(RETAINED_EVIDENCE, flags())).list();
      if (flags().json) printJson(listing);
      else print(evidenceTable(listing.evidence));
    });

  evidence
    .command("export <id>")
    .description("print the complete, portable Evidence that an inline source takes")
    .action(async (id: string) => printJsonPieces((await resolve(RETAINED_EVIDENCE, flags())).export(id)));

  evidence
    .command("remove <id>")
    .description("delete a capture from the store")
    .action(async (id: string) => {
      const removal = (await resolve(RETAINED_EVIDENCE, flags())).remove(id);
      if (flags().json) printJson(removal);
      else print(`Removed ${id}.`);
    });
}
