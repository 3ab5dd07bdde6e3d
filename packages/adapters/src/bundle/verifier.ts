import type { Bundle } from "@charade/application";
import { stringifyJson } from "@charade/domain";
import template from "./verify.py" with { type: "text" };

const SLOT = "r'''{}'''";
/** All that could end the Python string, or hide in an editor. JSON has these only inside its strings. */
const QUOTE_OR_NOT_ASCII = /['\u007f-\uffff]/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

const oneALine = (items: readonly unknown[]): string => `[\n${items.map((item) => stringifyJson(item)).join(",\n")}\n]`;

/** Recorded text enters the Python source only as JSON, in one raw string. */
export function verifier({ data, smokeReads }: Bundle, hasAgent: boolean): string {
  const tools = oneALine(data.tools.map(({ name }) => name));
  const expected = `{\n"has_agent": ${hasAgent},\n"tools": ${tools},\n"reads": ${oneALine(smokeReads)}\n}`;
  return template
    .replaceAll("\r\n", "\n")
    .replace(SLOT, () => `r'''${expected.replace(QUOTE_OR_NOT_ASCII, escaped)}'''`);
}
