export { BUNDLE_TARGETS, type Bundle, type BundleTarget, type BundleWriter } from "./bundle.ts";
export { type ExportBundle, type ExportedBundle, exportBundle, exportRequestSchema } from "./export-bundle.ts";
