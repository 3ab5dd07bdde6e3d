const SPECIAL = /[&<>"']/g;
/** They would steer a terminal that the page is printed to, or reorder the text around them. */
const INVISIBLE = /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu;
const NUMBER = new Intl.NumberFormat("en-US");

/** Text that is already HTML. A plain string never passes for it, so recorded text stays text. */
export interface Markup {
  readonly markup: string;
}

type Part = Markup | string | number | false | undefined | readonly Part[];

export const visible = (text: string): string => text.replace(INVISIBLE, "\ufffd");

function write(part: Part): string {
  if (typeof part === "string") return visible(part).replace(SPECIAL, (special) => `&#${special.charCodeAt(0)};`);
  if (typeof part === "number") return NUMBER.format(part);
  if (!part) return "";
  return "markup" in part ? part.markup : part.map(write).join("");
}

/** Escapes strings, groups the digits of numbers, joins lists, and drops `false` and `undefined`. */
export const html = (literals: TemplateStringsArray, ...parts: readonly Part[]): Markup => ({
  markup: literals.reduce((text, literal, index) => text + write(parts[index - 1]) + literal),
});
