import { parseQuery, type QueryPair } from "../capture/url-text.ts";
import { isPlaceholder } from "../credentials/index.ts";
import { isJsonObject, type Json, type JsonObject } from "../json/json.ts";
import { stringifyJson } from "../json/json-text.ts";
import { valuesByName } from "../lists/lists.ts";
import type { Tool } from "../manifest/manifest.ts";
import type { Operation } from "../operations/operation.ts";
import type { RecordedCall, Replay } from "../replay/call.ts";
import { bodyOf } from "../replay/request-key.ts";
import { choiceIn } from "../replay/variants.ts";
import type { Schema, Signature } from "../signatures/signature.ts";
import { agentSchema, allowsType, argumentKeys, isNumeric } from "./aliases.ts";
import { isForm } from "./body-text.ts";
import { CONTINUATION, type ToolArgument, type ToolRequest } from "./tool-definition.ts";

const MOST_EXAMPLES = 3;
const LONGEST_EXAMPLE = 120;
const VARIABLES_NAME: Record<Operation["protocol"], string> = {
  graphql: "variables",
  "json-rpc": "params",
  trpc: "input",
};

/** One tool, and what the recording knows of it. Its calls come in time order, but the successful ones first. */
export interface ToolRecords {
  readonly tool: Tool;
  readonly signature: Signature;
  readonly calls: readonly RecordedCall[];
}

type Draft = Omit<ToolArgument, "key">;
type DraftRequest = Omit<ToolRequest, "arguments"> & { readonly drafts: readonly Draft[] };

/** A recorded text as the type that its schema names. */
export function typedText(text: string, schema: Json | undefined): Json {
  if (allowsType(schema, "boolean") && /^(?:true|false)$/.test(text)) return text === "true";
  return isNumeric(schema) && String(Number(text)) === text ? Number(text) : text;
}

function described(schema: Schema, what: string, seen: Iterable<string>): Schema {
  const distinct = new Set<string>();
  for (const text of seen) {
    if (text.length <= LONGEST_EXAMPLE && distinct.add(text).size === MOST_EXAMPLES) break;
  }
  const examples = [...distinct].map((text) => stringifyJson(typedText(text, schema.items ?? schema)));
  return { ...schema, description: examples.length > 0 ? `${what}. Seen: ${examples.join(", ")}` : what };
}

const pathDrafts = ({ tool, signature, calls }: ToolRecords): Draft[] =>
  signature.path.map(({ name, schema }, index) => {
    const answered = calls.flatMap(({ call }) => call.pathValues.get(name) ?? []);
    const seen = answered.length > 0 ? answered : (tool.parameters[index]?.observed_values ?? []);
    const isCredential = seen.length > 0 && seen.every(isPlaceholder);
    return {
      name,
      in: "path",
      schema: described(schema, "In the path", seen),
      ...(isCredential && { fallback: seen[0] }),
    };
  });

const meaningfulQuery = ({ calls }: ToolRecords, { incidentals }: Replay): QueryPair[] =>
  calls
    .flatMap(({ call }) => parseQuery(call.query))
    .filter((pair) => !incidentals.isCredential(pair[0]) && !incidentals.isCacheBuster(pair));

function queryDrafts(records: ToolRecords, replay: Replay): Draft[] {
  const seen = valuesByName(meaningfulQuery(records, replay));
  const { isCredential, isCacheBuster } = replay.incidentals;
  return records.signature.query
    .filter(({ name }) => !isCredential(name) && !isCacheBuster([name, null]))
    .map(({ name, schema, required }) => {
      const what = `Query parameter ${JSON.stringify(name)}${required ? ", sent in every recorded call" : ""}`;
      return {
        name,
        in: "query",
        schema: described(
          schema,
          what,
          (seen.get(name) ?? []).map((text) => text ?? ""),
        ),
      };
    });
}

const headerDrafts = ({ tool, calls }: ToolRecords, replay: Replay): Draft[] =>
  replay.decidingHeaders(tool).map((name) => {
    const seen = calls.flatMap(({ call }) => choiceIn(call.headers, name) || []);
    return { name, in: "header", schema: described({ type: "string" }, "A header that changes the answer", seen) };
  });

const UPLOAD: Schema = { type: "object", properties: { filename: { type: "string" }, content: { type: "string" } } };

function withUploads(field: Schema): Schema {
  if (isJsonObject(field.items)) return { ...field, items: withUploads(field.items) };
  return field.contentMediaType ? UPLOAD : field;
}

function bodySchema(mediaType: string, schema: Schema | null): Schema {
  if (!schema) return { type: isForm(mediaType) || mediaType.includes("json") ? "object" : "string" };
  if (!isForm(mediaType) || !isJsonObject(schema.properties)) return agentSchema(schema);
  const fields = Object.entries(schema.properties).map(([name, field]) => [name, withUploads(field as Schema)]);
  return agentSchema({ ...schema, properties: Object.fromEntries(fields) });
}

function plainRequest(records: ToolRecords, replay: Replay): DraftRequest {
  const { bodies } = records.signature;
  const [content] = bodies;
  const drafts = queryDrafts(records, replay);
  if (content) {
    const schema = { ...bodySchema(content.media_type, content.schema), description: "The request's body" };
    drafts.unshift({ name: "body", in: "body", schema });
  }
  if (content && bodies.length > 1) {
    const schema = { type: "string", enum: bodies.map((each) => each.media_type), description: "How to send the body" };
    drafts.push({ name: "content-type", in: "header", schema, fallback: content.media_type });
  }
  return { drafts, media_type: content?.media_type ?? null, fixed_query: [], fixed_members: null };
}

/** The agent gives the operation's variables. The rest is sent as first recorded, unless it varied. */
function operationRequest(records: ToolRecords, { protocol }: Operation, replay: Replay): DraftRequest {
  const name = VARIABLES_NAME[protocol];
  const bodies = records.calls.flatMap(({ call }) => (call.body ? [bodyOf(call)] : []));
  const place = records.tool.method === "GET" ? "query" : protocol === "trpc" ? "body" : "member";
  const variables = agentSchema(records.signature.variables ?? {});
  const schema = { type: "object", ...variables, description: `The operation's ${name}` };
  const drafts: Draft[] = [{ name, in: place, schema, as_json: true }];
  const fixed = <Value extends Json>(entries: readonly (readonly [string, Value])[], where: Draft["in"]) =>
    Array.from(valuesByName(entries), ([key, [first, ...others]]) => {
      const varies = typeof first === "string" && key !== "id" && others.some((other) => other !== first);
      const what = `Replaces the recorded ${JSON.stringify(key)}`;
      if (varies) drafts.push({ name: key, in: where, schema: { type: "string", description: what }, fallback: first });
      return varies ? [] : [[key, first as Value] as const];
    }).flat();
  const members = bodies.flatMap(({ value, fields }) =>
    Object.entries(isJsonObject(value) ? value : (Object.fromEntries(fields ?? []) as JsonObject)),
  );
  const isOther = ([key]: readonly [string, unknown]): boolean => key !== name;
  const fixed_query = fixed(meaningfulQuery(records, replay).filter(isOther), "query");
  const fixed_members = place === "member" ? Object.fromEntries(fixed(members.filter(isOther), "member")) : null;
  const isDocument = typeof bodies[0]?.value === "string" && place === "member";
  if (isDocument) return plainRequest(records, replay);
  const media_type = place === "query" ? null : (bodies[0]?.media_type ?? "application/json");
  return { drafts, media_type, fixed_query, fixed_members };
}

/** No argument asks for a credential or a cache-buster, and only the path's are required. */
export function toolRequest(records: ToolRecords, replay: Replay): ToolRequest {
  const { operation } = records.tool;
  const { drafts, ...rest } = operation ? operationRequest(records, operation, replay) : plainRequest(records, replay);
  const all = [...pathDrafts(records), ...drafts, ...headerDrafts(records, replay)];
  const keys = argumentKeys(
    all.map(({ name }) => name),
    [CONTINUATION],
  );
  return { arguments: all.map((draft, index) => ({ key: keys[index] as string, ...draft })), ...rest };
}
