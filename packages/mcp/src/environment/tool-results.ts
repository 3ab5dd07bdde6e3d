import {
  type Answer,
  CharadeError,
  CONTINUATION,
  type Episode,
  type Json,
  type JsonObject,
  type Page,
  pagesOf,
  parseJson,
  stringifyJson,
} from "@charade/domain";
import type { CallToolResult } from "@modelcontextprotocol/server";

/** About 20,000 tokens, even of ids and numbers, which take a token for every two characters. */
const PAGE_CHARACTERS = 40_000;
const LONG_ANSWERS_KEPT = 4;
const TOKEN = /^answer-(\d+)-part-([1-9]\d*)$/;

/** The head is what every page repeats: the basis, the status and any headers. */
interface LongAnswer {
  readonly tool: string;
  readonly head: JsonObject;
  readonly pages: readonly Page[];
}

/** Asking for the rest must not repeat a write or move a sequence on, so an episode keeps its last long answers. */
const longAnswers = new WeakMap<Episode, { count: number; readonly byNumber: Map<number, LongAnswer> }>();

function resultOf(document: JsonObject, isError: boolean): CallToolResult {
  const text = stringifyJson(document);
  // The SDK cannot write a long integer, and a rounded id would name another item.
  const structuredContent = /\d{16}/.test(text) ? JSON.parse(JSON.stringify(document, digitsAsText)) : document;
  return { content: [{ type: "text", text }], structuredContent, isError };
}

const digitsAsText = (_key: string, value: unknown): unknown => (typeof value === "bigint" ? String(value) : value);

export const failureResult = (error: unknown): CallToolResult =>
  resultOf({ error: CharadeError.from(error).toJSON() }, true);

const isFailure = ({ status }: JsonObject): boolean => Number(status) >= 400;

function headOf({ basis, status, headers, encoding }: Answer): JsonObject {
  const helpful = Object.entries(headers).filter(([name]) => name !== "content-type");
  return {
    basis,
    status,
    ...(helpful.length > 0 && { headers: Object.fromEntries(helpful) }),
    ...(encoding === "base64" && { encoding }),
  };
}

function pageResult({ head, pages }: LongAnswer, answerNumber: number, index: number): CallToolResult {
  const { startsAt, content } = pages[index] as Page;
  const token = `answer-${answerNumber}-part-${index + 2}`;
  const next = index + 1 < pages.length && {
    [CONTINUATION]: token,
    next: `Call this tool again with "${CONTINUATION}": "${token}" for the next part. It repeats no request.`,
  };
  const cut = { part: index + 1, of: pages.length, starts_at: startsAt, ...next };
  return resultOf({ ...head, cut, ...content }, isFailure(head));
}

function bodyOf({ body, encoding }: Answer): Json {
  const value = encoding === "text" ? parseJson(body) : undefined;
  return value === undefined ? body || null : value;
}

export function answerResult(episode: Episode, tool: string, answer: Answer): CallToolResult {
  const [head, body] = [headOf(answer), bodyOf(answer)];
  // Escapes can make a text longer than it came, by six times at most.
  const pages = answer.body.length * 6 > PAGE_CHARACTERS ? pagesOf({ body }, PAGE_CHARACTERS) : [];
  if (pages.length <= 1) return resultOf({ ...head, body }, isFailure(head));
  const kept = longAnswers.get(episode) ?? { count: 0, byNumber: new Map() };
  longAnswers.set(episode, kept);
  kept.byNumber.set(++kept.count, { tool, head, pages }).delete(kept.count - LONG_ANSWERS_KEPT);
  return pageResult({ tool, head, pages }, kept.count, 0);
}

export function continuedResult(episode: Episode, tool: string, token: unknown): CallToolResult {
  const [answerNumber = 0, part = 0] = TOKEN.exec(String(token))?.slice(1).map(Number) ?? [];
  const answer = longAnswers.get(episode)?.byNumber.get(answerNumber);
  if (answer?.tool === tool && part <= answer.pages.length) return pageResult(answer, answerNumber, part - 1);
  const message = `This ${CONTINUATION} is unknown or has expired. Call the tool again without it.`;
  throw new CharadeError("invalid_request", "unknown_continuation", message);
}
