import type { JsonType } from "../json/json.ts";
import type { Operation } from "../operations/operation.ts";
import type { ParameterRule, TemplateRule } from "../routes/route.ts";

export interface ManifestOptions {
  readonly template_rules?: readonly TemplateRule[];
  readonly origin?: string;
  /** Pinned templates, such as `GET /files/{path*}`. */
  readonly routes?: readonly string[];
  /** Path patterns. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
}

export interface ToolParameter {
  readonly name: string;
  readonly rule: ParameterRule;
  readonly basis: "inferred" | "pinned";
  readonly observed_values: readonly string[];
  readonly evidence_ordinals?: readonly number[];
}

export interface BodyShape {
  readonly type: JsonType;
  readonly properties?: Readonly<Record<string, JsonType>>;
}

export interface Tool {
  readonly name: string;
  readonly method: string;
  readonly path_template: string;
  readonly operation?: Operation & { readonly variables_shape: BodyShape | null };
  readonly parameters: readonly ToolParameter[];
  readonly query_names: readonly string[];
  readonly body_shape: BodyShape | null;
  readonly statuses: readonly number[];
  readonly content_types: readonly string[];
  /** A batched record is cited by each of its operations' tools. */
  readonly record_ordinals: readonly number[];
}

export interface RecordPointer {
  readonly ordinal: number;
  readonly method: string;
  readonly path: string;
  readonly status: number;
  readonly content_type: string | null;
}

export interface Group {
  readonly origin: string;
  readonly method: string;
  readonly path_template: string;
  readonly record_ordinals: readonly number[];
}

export interface ExcludedGroup extends Group {
  /** `filtered` appears only where the request has `include` or `exclude`. */
  readonly reason: "other-origin" | "ui-page-or-asset" | "non-json" | "filtered";
}

export interface ApiOrigin {
  readonly origin: string;
  /** How many of its groups, and of its records, answered with JSON. */
  readonly json_groups: number;
  readonly json_records: number;
}

export interface Manifest {
  readonly kind: "environment-manifest";
  readonly name: string;
  /** `null` when the recording has no HTTP(S) record. */
  readonly origin: string | null;
  readonly template_rules: readonly TemplateRule[];
  readonly tools: readonly Tool[];
  readonly records: readonly RecordPointer[];
  readonly excluded: readonly ExcludedGroup[];
  /** The other origins that hold an API, the largest first. Absent when there is none. */
  readonly other_api_origins?: readonly ApiOrigin[];
  readonly unknowns: readonly { readonly kind: string; readonly detail: string }[];
}

export interface ApiSurface {
  readonly kind: "api-surface";
  readonly groups: readonly Group[];
}
