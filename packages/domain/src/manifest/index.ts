export type {
  ApiOrigin,
  ApiSurface,
  BodyShape,
  ExcludedGroup,
  Group,
  Manifest,
  ManifestOptions,
  RecordPointer,
  Tool,
  ToolParameter,
} from "./manifest.ts";
export { projectApiSurface } from "./project-api-surface.ts";
export { projectManifest } from "./project-manifest.ts";
export type { Projection, ProjectionInput } from "./projection.ts";
