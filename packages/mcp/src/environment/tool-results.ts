import {
  type Answer,
  bodyValue,
  CharadeError,
  CONTINUATION,
  type Episode,
  type Json,
  type JsonObject,
  PAGE_CHARACTERS,
  type Page,
  pagesOf,
  stringifyJson,
} from "@charade/domain";
import type { CallToolResult } from "@modelcontextprotocol/server";

const LONG_ANSWERS_KEPT = 4;
const TOKEN = /^answer-(\d+)-part-([1-9]\d*)$/;

interface LongAnswer {
  readonly tool: string;
  readonly answer: Answer;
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

const isFailure = ({ status }: Answer): boolean => status >= 400;

function headOf({ basis, status, headers, encoding }: Answer): JsonObject {
  const helpful = Object.entries(headers).filter(([name]) => name !== "content-type");
  return {
    basis,
    status,
    ...(helpful.length > 0 && { headers: Object.fromEntries(helpful) }),
    ...(encoding === "base64" && { encoding }),
  };
}

/** Episodes keep only an answer's text, which they mostly share; the parts of the one last cut are kept here. */
let lastCut: { readonly body: string; readonly pages: readonly Page[] } | undefined;

function pagesOfAnswer(answer: Answer): readonly Page[] {
  if (lastCut?.body !== answer.body)
    lastCut = { body: answer.body, pages: pagesOf({ body: bodyOf(answer) }, PAGE_CHARACTERS) };
  return lastCut.pages;
}

function pageResult(answer: Answer, answerNumber: number, index: number): CallToolResult {
  const pages = pagesOfAnswer(answer);
  const { startsAt, content } = pages[index] as Page;
  const token = `answer-${answerNumber}-part-${index + 2}`;
  const next = index + 1 < pages.length && {
    [CONTINUATION]: token,
    next: `Call this tool again with "${CONTINUATION}": "${token}" for the next part. It repeats no request.`,
  };
  const cut = { part: index + 1, of: pages.length, starts_at: startsAt, ...next };
  return resultOf({ ...headOf(answer), cut, ...content }, isFailure(answer));
}

const bodyOf = ({ body, encoding }: Answer): Json => (encoding === "text" ? bodyValue(body) : body || null);

export function answerResult(episode: Episode, tool: string, answer: Answer): CallToolResult {
  // Escapes can make a text longer than it came, by six times at most.
  const isLong = answer.body.length * 6 > PAGE_CHARACTERS && pagesOfAnswer(answer).length > 1;
  if (!isLong) return resultOf({ ...headOf(answer), body: bodyOf(answer) }, isFailure(answer));
  const kept = longAnswers.get(episode) ?? { count: 0, byNumber: new Map() };
  longAnswers.set(episode, kept);
  kept.byNumber.set(++kept.count, { tool, answer }).delete(kept.count - LONG_ANSWERS_KEPT);
  return pageResult(answer, kept.count, 0);
}

export function continuedResult(episode: Episode, tool: string, token: unknown): CallToolResult {
  const [answerNumber = 0, part = 0] = TOKEN.exec(String(token))?.slice(1).map(Number) ?? [];
  const kept = longAnswers.get(episode)?.byNumber.get(answerNumber);
  if (kept?.tool === tool && part <= pagesOfAnswer(kept.answer).length)
    return pageResult(kept.answer, answerNumber, part - 1);
  const message = `This ${CONTINUATION} is unknown or has expired. Call the tool again without it.`;
  throw new CharadeError("invalid_request", "unknown_continuation", message);
}
