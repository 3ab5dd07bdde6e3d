import type { Json, JsonObject } from "../json/json.ts";

/** Member names joined by `/`, escaped as in RFC 6901. The empty pointer is the value itself. */
export type Pointer = string;

/** Members with this prefix are the model's own, such as the parent that a path named. No answer shows them. */
export const OWN_PREFIX = "charade:";
/** Lists the members of an entity whose values the recording never showed. */
export const UNKNOWN_MEMBERS = `${OWN_PREFIX}unknown`;

export type Conversion = "text" | "number" | "lower" | "slug" | "unsigned" | "basename" | "list" | "length" | "next";

/** How a tool shows an entity. */
export interface View {
  readonly omit: readonly string[];
  /** Members that it shows as `null`, whatever they hold. */
  readonly blank: readonly string[];
}

/** How a value is worked out. A fact is a pointer into `path`, `query`, `body`, `key`, `item` or `page`. */
export type Formula =
  | { readonly kind: "constant"; readonly value: Json }
  | { readonly kind: "fact"; readonly at: Pointer; readonly as?: Conversion }
  | { readonly kind: "text"; readonly parts: readonly Formula[] }
  | { readonly kind: "object"; readonly members: readonly (readonly [string, Formula])[] }
  | { readonly kind: "array"; readonly items: readonly Formula[] }
  /** One member of each item of a list. */
  | { readonly kind: "column"; readonly of: Pointer; readonly member: Pointer }
  | { readonly kind: "when"; readonly conditions: Conditions; readonly value: Formula }
  /** The first that has a value. */
  | { readonly kind: "first"; readonly of: readonly Formula[] }
  | { readonly kind: "now"; readonly like: string | number }
  | { readonly kind: "random"; readonly like: string }
  /** Goes up by one with each write to the app, as a revision or the number of a job does. */
  | { readonly kind: "tally"; readonly first: number }
  /** The entity, or the entities, of `collection` whose member `by` is the fact `at`. */
  | {
      readonly kind: "link";
      readonly collection: string;
      readonly by: Pointer;
      readonly at: Pointer;
      readonly members: readonly string[];
      readonly many: boolean;
    }
  | { readonly kind: "item"; readonly view: View };

export interface Reply {
  readonly status: number;
  readonly headers: readonly (readonly [string, Formula])[];
  readonly body: Formula;
  readonly json: boolean;
}

/** An input that names an entity, or its parent, by one of `members`. */
export interface Binding {
  readonly input: Pointer;
  readonly members: readonly Pointer[];
}

/** Members, and the texts that they equal. */
export type Conditions = readonly (readonly [Pointer, string])[];

export interface Collection {
  readonly name: string;
  readonly identity: readonly Pointer[];
  /** The start state. A row's number is its index; a row that the recording made later is `null`. */
  readonly rows: readonly (JsonObject | null)[];
  /** The parts of the collection that were listed to their end. */
  readonly listed: readonly Conditions[];
  /** Addresses, as JSON text, that the recording shows to be free at its start. */
  readonly absent: readonly string[];
  /** Parents that some entities are not known to be under or not, so that no list of one parent's is whole. */
  readonly unplaced: readonly Pointer[];
  /** Members that hold copies of other entities of this collection, as a folder holds its files. */
  readonly nests: readonly Pointer[];
  /** Entities go when the entity of `collection` that their `member` names is deleted. */
  readonly owners: readonly { readonly member: Pointer; readonly collection: string; readonly key: Pointer }[];
}

interface Addressed {
  readonly collection: string;
  readonly keys: readonly Binding[];
}

/** The entity that the leading part of a path names. */
export interface Parent extends Addressed {
  readonly missing: Reply | null;
}

/** Inputs that no mechanism explains select a variant: they are understood only with the values that were recorded. */
export interface Variant {
  readonly inputs: string;
  readonly reply: Reply;
  /** Members that only these inputs bring in, such as an expanded relation. No write keeps them up to date. */
  readonly extras: readonly string[];
}

export interface ReadBehaviour extends Addressed {
  readonly role: "read";
  readonly variants: readonly Variant[];
  readonly missing: Reply | null;
}

export type Comparison = "equals" | "all" | "differs" | "contains" | "at-least" | "at-most" | "above" | "below";
export type Paging = "limit" | "offset" | "end" | "page" | "page-from-zero";

export type Parameter =
  /** With no member, any text of the entity may match. Values in `except`, such as `all`, select a variant. */
  | {
      readonly kind: "filter";
      readonly member: Pointer | null;
      readonly test: Comparison;
      readonly except: readonly string[];
    }
  | { readonly kind: Paging | "direction" | "fields" }
  | { readonly kind: "sort"; readonly members: readonly Pointer[] }
  | { readonly kind: "cursor"; readonly offsets: readonly (readonly [string, number])[] };

export interface SortKey {
  readonly member: Pointer;
  readonly descending: boolean;
  readonly caseless?: boolean;
}

/** By a member, or by each part of the key; else as recorded, with new rows first or last. */
export type Order =
  SortKey | { readonly parts: readonly SortKey[] } | { readonly rows: readonly number[]; readonly newFirst: boolean };

export interface ListVariant extends Variant {
  /** `null` where the recording shows no steady order. */
  readonly order: Order | null;
  /** What it shows unless a filter says otherwise, such as open issues. */
  readonly where: Conditions;
  /** Rows of the start state that it leaves out for a reason that the recording does not show. */
  readonly hidden: readonly number[];
  readonly view: View;
}

export interface ListBehaviour extends Addressed {
  readonly role: "list";
  /** `null` for a count. */
  readonly itemsAt: Pointer | null;
  /** For a list of bare keys: the member that each is. */
  readonly keyAs?: Pointer;
  readonly parameters: readonly (readonly [Pointer, Parameter])[];
  readonly pageSize: number | null;
  /** An input that brings another envelope, as `page` does to a list that is otherwise a bare array. */
  readonly wrappedBy?: Pointer;
  readonly variants: readonly ListVariant[];
  /** First pages of lists whose end was never seen, with the number of entities that were not. */
  readonly firstPages: readonly { readonly inputs: string; readonly unseen: number }[];
}

/** A key that the app counts up, in the whole collection or among entities that share the members `within`. */
export interface Serial {
  readonly kind: "serial";
  readonly within: readonly Pointer[];
  readonly least: number;
  /** What stands before the number, such as `T-`, where the key is text. */
  readonly prefix: string | null;
  /** The highest number is given out again once its entity is deleted. */
  readonly reused: boolean;
}

/** How the entities under one parent are made. */
export interface Mould {
  readonly scope: Conditions;
  readonly keys: readonly (readonly [Pointer, Formula | Serial])[];
  readonly defaults: Formula;
}

export interface Creation {
  /** One for each parent that has members of its own; the last serves any other. */
  readonly moulds: readonly Mould[];
  /** Members that all entities under one parent share. */
  readonly inherited: readonly Pointer[];
  /** Sets of members that no two entities share, with the app's refusal where it was recorded. */
  readonly unique: readonly { readonly members: readonly Pointer[]; readonly refusal: Reply | null }[];
  readonly required: readonly { readonly input: Pointer; readonly refusal: Reply }[];
  readonly reply: Reply;
}

export interface Effect {
  readonly member: Pointer;
  readonly value: Formula;
  readonly when: Conditions;
}

export interface Update {
  /** `add` and `remove` merge too, but put a sent array's items into the entity's array, or take them out. */
  readonly mode: "merge" | "merge-deep" | "replace" | "add" | "remove";
  /** What a replacement keeps, and what it resets. */
  readonly kept: readonly string[];
  readonly defaults: JsonObject;
  readonly effects: readonly Effect[];
  readonly reply: Reply;
}

/** Which part of a request is stored, and where in the entity. */
export interface Echo {
  readonly from: Pointer;
  readonly into: Pointer;
  /** Sent members that the app does not store as they are. */
  readonly skipped: readonly string[];
  /** Sent members whose effect the model cannot reproduce. */
  readonly refused: readonly string[];
  /** The names of credentials that the app shows again. No other credential is stored. */
  readonly shownSecrets: readonly string[];
  /** The only members that an action stores; `null` where any is stored. */
  readonly only: readonly string[] | null;
}

export interface WriteBehaviour extends Addressed {
  readonly role: "create" | "update" | "upsert" | "delete";
  readonly echo: Echo;
  /** Its body is an array of entities, and its answer shows none of them. */
  readonly takesArray: boolean;
  /** The inputs beside the stored part, with their recorded values. `null` stands for any value. */
  readonly options: readonly (readonly [Pointer, readonly string[] | null])[];
  readonly create: Creation | null;
  /** A soft delete is an update. */
  readonly update: Update | null;
  readonly remove: Reply | null;
  readonly missing: Reply | null;
}

export type Behaviour = ReadBehaviour | ListBehaviour | WriteBehaviour;

/** A topic is a collection, or a part of the app that is written to but not modelled. */
export interface ToolModel {
  /** The tool's name; for a route that is no tool, its method and path. */
  readonly tool: string;
  /** The topic that it changes; `null` for a read. */
  readonly writes: string | null;
  /** Topics whose writes change its answer. */
  readonly depends: readonly string[];
  /** Topics that its answers name, so that their writes may change it. */
  readonly mentions: readonly string[];
  readonly parent: Parent | null;
  readonly behaviour: Behaviour | null;
  readonly recorded: number;
  readonly checked: number;
  readonly reproduced: number;
}

/** A recorded write, and what the recording shows that it did. */
export interface Step {
  /** An index into the replay's calls. */
  readonly call: number;
  readonly topic: string;
  readonly changes: readonly (readonly [collection: string, row: number, entity: JsonObject | null])[];
  /** It may have changed rows that the recording did not show again. */
  readonly opaque: boolean;
}

export interface StateModel {
  readonly collections: readonly Collection[];
  readonly tools: readonly ToolModel[];
  readonly steps: readonly Step[];
  /** Milliseconds since 1970 at which an episode's clock starts. */
  readonly clock: number;
}
