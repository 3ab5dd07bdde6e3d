export { type DescribeOpenApi, describeOpenApi } from "./describe-openapi.ts";
export { type DiffSources, diffRequestSchema, diffSources } from "./diff-sources.ts";
export { type ManifestReport, type ReportManifest, reportManifest } from "./report-manifest.ts";
export { reportRequestSchema } from "./report-request.ts";
