import { existsSync } from "node:fs";
import type { Source } from "@charade/application";
import { type ManifestOptions, TEMPLATE_RULES, type TemplateRule } from "@charade/domain";
import { type Command, InvalidArgumentError } from "commander";

export interface GlobalFlags {
  readonly json?: boolean;
  readonly store?: string;
}

export interface ManifestFlags {
  readonly rules?: TemplateRule[];
  readonly origin?: string;
  readonly route?: string[];
  readonly include?: string[];
  readonly exclude?: string[];
}

export const collect = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

function parseRules(list: string, earlier: readonly TemplateRule[] = []): TemplateRule[] {
  const names = list.split(",").map((name) => name.trim());
  const listed = names.flatMap((name): readonly TemplateRule[] => {
    if (name === "all") return TEMPLATE_RULES;
    if (name === "none") return [];
    const rule = TEMPLATE_RULES.find((each) => each === name);
    if (!rule) throw new InvalidArgumentError(`The rules are: ${TEMPLATE_RULES.join(", ")}, all, none.`);
    return [rule];
  });
  const rules = [...earlier, ...listed];
  if (new Set(rules).size < rules.length) throw new InvalidArgumentError("List each rule at most once.");
  return rules;
}

/** Adds the flags that shape a manifest. They mean the same to every command that takes a source. */
export const withManifestFlags = (command: Command, defaultRules: "none" | "all"): Command =>
  command
    .option("--rules <list>", `${TEMPLATE_RULES.join(", ")}; or all, or none (default: ${defaultRules})`, parseRules)
    .option("--origin <origin>", "the origin to describe (default: the one with the most JSON routes)")
    .option("--route <template>", "pin a template, such as 'GET /files/{path*}' (repeatable)", collect)
    .option("--include <pattern>", "keep only matching paths, such as '/api/**' (repeatable)", collect)
    .option("--exclude <pattern>", "leave out matching paths (repeatable)", collect);

/** `template_rules` stays undefined unless --rules was given, so the use case's own default applies. */
export const manifestOptions = (flags: ManifestFlags): ManifestOptions => ({
  template_rules: flags.rules,
  origin: flags.origin,
  routes: flags.route,
  include: flags.include,
  exclude: flags.exclude,
});

export const sourceFrom = (text: string): Source =>
  /^ev_\w*$/.test(text) && !existsSync(text)
    ? { kind: "retained-evidence", evidence_id: text }
    : { kind: "har-file", capture_path: text };

export const withExamples = (command: Command, ...examples: readonly string[]): Command =>
  command.addHelpText("after", `\nExamples:\n${examples.map((example) => `  charade ${example}`).join("\n")}`);
