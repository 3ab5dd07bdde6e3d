import type { Source } from "@charade/application";
import { CharadeError, type ManifestOptions } from "@charade/domain";
import type { GlobalFlags } from "../options.ts";

export type ReportFormat = "openapi" | "html";

export async function printReport(
  format: ReportFormat,
  _source: Source,
  _options: ManifestOptions,
  _flags: GlobalFlags,
): Promise<void> {
  throw new CharadeError("unsupported", "format", `The ${format} format is not built yet. Use table or json.`);
}
