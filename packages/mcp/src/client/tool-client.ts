import type { RunningEnvironment } from "@charade/application";
import {
  CONTINUATION,
  type Json,
  type JsonObject,
  joinPages,
  member,
  type Page,
  parseJson,
  type Reply,
  stringifyJson,
} from "@charade/domain";
import { Client, type FetchLike, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export type ToolClient = Omit<RunningEnvironment, "environment">;

/** A result holds a body that is not JSON as a string. */
const bodyText = (body: Json | undefined): string =>
  typeof body === "string" && parseJson(body) === undefined ? body : stringifyJson(body ?? null);

const pageOf = (result: Json | undefined): Page => ({
  startsAt: String(member(member(result, "cut"), "starts_at") ?? ""),
  content: { body: member(result, "body") ?? null },
});

const continuationOf = (result: Json | undefined): Json | undefined => member(member(result, "cut"), CONTINUATION);

/** The transport has one signal for all requests. Node would keep a listener on it for each, and warn of a leak. */
const fetchWithoutSignal: FetchLike = (url, init) => fetch(url, { ...init, signal: null });

/** Connects the official client over streamable HTTP, as an agent would. */
export async function connectClient(url: string, version: string): Promise<ToolClient> {
  const client = new Client({ name: "charade-verify", version });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { fetch: fetchWithoutSignal }));

  /** From the text, which alone keeps long integers as numbers. */
  async function resultOf(name: string, given: JsonObject): Promise<Json | undefined> {
    const [first] = (await client.callTool({ name, arguments: given })).content;
    return parseJson(first?.type === "text" ? first.text : null);
  }

  return {
    listTools: async () => (await client.listTools()).tools.map(({ name }) => name),
    async callTool({ name }, given) {
      let result = await resultOf(name, given);
      const [basis, status] = [member(result, "basis"), member(result, "status")];
      if (basis === undefined) return String(member(member(result, "error"), "message"));
      const pages = [pageOf(result)];
      for (let token = continuationOf(result); token; token = continuationOf(result)) {
        result = await resultOf(name, { [CONTINUATION]: token });
        pages.push(pageOf(result));
      }
      return { basis, status, body: bodyText(member(joinPages(pages), "body")) } as Reply;
    },
    close: () => client.close(),
  };
}
