export type {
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
export type { Projection, ProjectionInput } from "./projection.ts";
