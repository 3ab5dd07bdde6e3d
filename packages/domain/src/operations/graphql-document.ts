import type { DocumentNode, OperationDefinitionNode } from "graphql";
// The package's index would load its validator and executor too.
import { parse } from "graphql/language/parser.js";
import type { Operation } from "./operation.ts";

export interface DefinedOperation {
  readonly name: string | undefined;
  readonly kind: Operation["kind"];
  /** Sorted, and by their own names: an alias may be made from a value. */
  readonly rootFields: readonly string[];
}

const DOCUMENT_START = /^[\s,]*(?:[{#]|(?:query|mutation|subscription|fragment)\b)/;
const CACHED_CHARACTERS = 2_000_000;

/** An app sends the same few documents again and again. */
const cache = new Map<string, readonly DefinedOperation[]>();
let cachedCharacters = 0;

function describe({ name, operation, selectionSet }: OperationDefinitionNode): DefinedOperation {
  const fields = selectionSet.selections.flatMap((each) => ("name" in each ? [each.name.value] : []));
  return {
    name: name?.value,
    kind: operation,
    rootFields: [...new Set(fields)].filter((field) => field !== "__typename").sort(),
  };
}

function parseDocument(text: string): DocumentNode | undefined {
  try {
    return parse(text, { noLocation: true });
  } catch {
    return undefined;
  }
}

/** The operations that a document defines; none for a text that is not GraphQL. */
export function definedOperations(text: string): readonly DefinedOperation[] {
  if (!DOCUMENT_START.test(text)) return [];
  const known = cache.get(text);
  if (known) return known;
  const definitions = parseDocument(text)?.definitions ?? [];
  const operations = definitions.filter((each) => each.kind === "OperationDefinition").map(describe);
  if (cachedCharacters > CACHED_CHARACTERS) {
    cache.clear();
    cachedCharacters = 0;
  }
  cache.set(text, operations);
  cachedCharacters += text.length;
  return operations;
}
