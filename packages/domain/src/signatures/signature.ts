import type { AuthScheme } from "../capture/exchange.ts";
import type { JsonObject } from "../json/json.ts";

/** JSON Schema 2020-12. It holds names and types, and no recorded value. */
export type Schema = JsonObject;

export interface Argument {
  readonly name: string;
  readonly schema: Schema;
  readonly required: boolean;
}

export interface Content {
  readonly media_type: string;
  /** `null` where no body could be read. */
  readonly schema: Schema | null;
}

/** What a tool takes and gives, merged over all its records. */
export interface Signature {
  readonly tool: string;
  readonly path: readonly Argument[];
  readonly query: readonly Argument[];
  /** One for each media type sent, the most used first. A form's schema describes its fields. */
  readonly bodies: readonly Content[];
  /** Whether every record sent a body. */
  readonly body_required: boolean;
  /** Only for a tool with an `operation`. */
  readonly variables?: Schema;
  readonly responses: readonly { readonly status: number; readonly contents: readonly Content[] }[];
  readonly auth: readonly AuthScheme[];
  /** The sets of schemes that were sent together. An empty one means that a record sent none. */
  readonly auth_sets: readonly (readonly AuthScheme[])[];
}
