import { isJsonObject, type Json, type JsonObject, member } from "../json/json.ts";
import { parseJson } from "../json/json-text.ts";
import { IDENTIFIER } from "../routes/parameter-names.ts";
import { fingerprint } from "../routes/words.ts";
import { definedOperations } from "./graphql-document.ts";
import { isOperationName } from "./is-name.ts";
import type { OperationCall, OperationRequest } from "./operation.ts";

const GRAPHQL_PATH = /graphql|\bgql\b/i;
const STANDARD_MEMBERS = new Set(["query", "operationName", "variables", "extensions", "documentId"]);
/** Where clients other than Apollo's put the id of a stored document. */
const DOCUMENT_ID_MEMBERS = ["documentId", "doc_id", "queryId", "id"];
const FIELDS_IN_A_NAME = 3;

/** In a URL or a form, the objects are JSON text. */
const unpacked = (value: Json | undefined): Json | undefined => (typeof value === "string" ? parseJson(value) : value);

const usableName = (name: Json | undefined): string | undefined =>
  typeof name === "string" && IDENTIFIER.test(name) && isOperationName(name) ? name : undefined;

const persistedName = (id: Json | undefined): string | undefined =>
  typeof id === "string" || typeof id === "number" || typeof id === "bigint"
    ? `persisted_${fingerprint(String(id))}`
    : undefined;

/** Reads one GraphQL request: a JSON body, an item of a batch, or the members of a query string or form. */
export function graphqlCall(message: Json, { method, path }: OperationRequest): OperationCall | undefined {
  if (!isJsonObject(message)) return undefined;
  const document = member(message, "query");
  const asked = member(message, "operationName");
  const hash = member(member(unpacked(member(message, "extensions")), "persistedQuery"), "sha256Hash");
  const call = (name: string, kind: OperationCall["kind"]): OperationCall => ({
    protocol: "graphql",
    name,
    kind,
    variables: unpacked(member(message, "variables")) ?? undefined,
  });

  if (typeof document !== "string" || document === "") {
    const stored = persistedName(hash ?? storedDocumentId(message, path));
    return stored ? call(usableName(asked) ?? stored, method === "GET" ? "query" : "unknown") : undefined;
  }
  const defined = definedOperations(document);
  const operation = defined.length === 1 ? defined[0] : defined.find(({ name }) => name === asked);
  if (!operation) return undefined;
  // A search for `{word}` is a valid anonymous query too.
  if (!operation.name && !GRAPHQL_PATH.test(path) && Object.keys(message).some((key) => !STANDARD_MEMBERS.has(key))) {
    return undefined;
  }
  const fields = operation.rootFields.filter(isOperationName).slice(0, FIELDS_IN_A_NAME).join("_");
  return call(usableName(operation.name) ?? persistedName(hash) ?? (fields || "anonymous"), operation.kind);
}

/** Any request may have an `id`, so it counts only on a path that says GraphQL, or beside GraphQL's own members. */
function storedDocumentId(message: JsonObject, path: string): Json | undefined {
  const has = (key: string): boolean => Object.hasOwn(message, key);
  const isGraphql = GRAPHQL_PATH.test(path)
    ? has("variables") || has("documentId")
    : has("variables") && has("operationName");
  if (!isGraphql) return undefined;
  return [...DOCUMENT_ID_MEMBERS, "operationName"].map((key) => member(message, key)).find((id) => id != null);
}
