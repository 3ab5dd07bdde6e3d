import type { Source } from "@charade/application";
import type { ManifestOptions } from "@charade/domain";
import { resolve } from "../composition/container.ts";
import { DESCRIBE_OPENAPI, REPORT_MANIFEST } from "../composition/reports-module.ts";
import type { GlobalFlags } from "../options.ts";
import { print, printJson } from "../terminal/output.ts";
import { terminalJob } from "../terminal/progress.ts";

export type ReportFormat = "openapi" | "html";

export async function printReport(
  format: ReportFormat,
  source: Source,
  options: ManifestOptions,
  flags: GlobalFlags,
): Promise<void> {
  const request = { source, ...options };
  if (format === "openapi") {
    const describe = await resolve(DESCRIBE_OPENAPI, flags);
    return printJson(await describe(request, terminalJob()));
  }
  const report = await resolve(REPORT_MANIFEST, flags);
  const { renderReport } = await import("@charade/adapters/html");
  const html = renderReport(await report(request, terminalJob()));
  return flags.json ? printJson({ html }) : print(html);
}
