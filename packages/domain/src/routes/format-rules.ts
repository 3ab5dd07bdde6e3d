import { isUuid } from "../capture/uuid.ts";
import type { FormatRule, ParameterRule } from "./route.ts";

export const FORMAT_RULES: readonly FormatRule[] = ["numeric", "uuid", "hex", "iso-date"];

const NINE = "9".charCodeAt(0);
const NUMERIC = /^\d+$/;
const HEX = /^[\da-f]{24,}$/i;
const DATE = /^\d{4}-\d\d-\d\d$/;

/** `Date` rolls 30 February over into March, so a real date is one that survives the round trip. */
const isRealDate = (text: string): boolean => DATE.test(text) && new Date(text).toJSON()?.startsWith(text) === true;

/** The format rule that makes this whole segment a parameter, if any does. */
export function formatRuleOf(text: string): FormatRule | undefined {
  if (text.charCodeAt(0) <= NINE && NUMERIC.test(text)) return "numeric";
  if (text.length === 10) return isRealDate(text) ? "iso-date" : undefined;
  if (text.length < 24) return undefined;
  if (isUuid(text)) return "uuid";
  return HEX.test(text) ? "hex" : undefined;
}

export const isFormatRule = (rule: ParameterRule): rule is FormatRule => FORMAT_RULES.includes(rule as FormatRule);
