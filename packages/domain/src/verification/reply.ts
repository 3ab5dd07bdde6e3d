import type { Json } from "../json/json.ts";
import { parseJson } from "../json/json-text.ts";
import type { Answer } from "../replay/call.ts";

/** What a comparison needs of an answer, whichever face gave it. */
export type Reply = Pick<Answer, "basis" | "status" | "body">;

/** A body as a tool result shows it: its JSON, else its text. */
export function bodyValue(text: string): Json {
  const value = parseJson(text);
  return value === undefined ? text || null : value;
}
