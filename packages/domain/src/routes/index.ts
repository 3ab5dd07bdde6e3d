export { formatRuleOf, isFormatRule } from "./format-rules.ts";
export { type ParameterRule, TEMPLATE_RULES, type TemplateRule } from "./route.ts";
export { isStopWord } from "./stop-words.ts";
export { matchTemplate, parseTemplate, splitPath, type Template } from "./template.ts";
