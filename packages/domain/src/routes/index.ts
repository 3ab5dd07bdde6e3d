export { type ParameterRule, TEMPLATE_RULES, type TemplateRule } from "./route.ts";
