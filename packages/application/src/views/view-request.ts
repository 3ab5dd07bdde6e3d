import { TEMPLATE_RULES } from "@charade/domain";
import * as z from "zod";
import { capturePathSchema } from "../evidence/inspect-capture.ts";

export const sourceSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("retained-evidence"), evidence_id: z.string().min(1) }),
  z.strictObject({
    kind: z.literal("inline"),
    evidence: z.looseObject({}).describe("The output of `charade evidence export`"),
  }),
  z.strictObject({ kind: z.literal("har-file"), capture_path: capturePathSchema }),
]);

export type Source = z.output<typeof sourceSchema>;

const patterns = z.array(z.string().min(1));

/** Spread into each request that works from a manifest. */
export const manifestOptionsShape = {
  template_rules: z
    .array(z.enum(TEMPLATE_RULES))
    .refine((rules) => new Set(rules).size === rules.length, "list each rule at most once")
    .optional()
    .describe("Opt-in rules. List them all for the best tools on a real app"),
  origin: z
    .string()
    .min(1)
    .optional()
    .describe("The origin to describe, in place of the one with the most JSON routes"),
  routes: patterns.optional().describe("Pinned templates, such as `GET /files/{path*}`"),
  include: patterns.optional().describe("Keep only paths that match one of these, such as `/api/**`"),
  exclude: patterns.optional().describe("Leave out paths that match one of these"),
};

/** The same, for a request that applies all rules unless it lists some. */
export const allRulesOptionsShape = {
  ...manifestOptionsShape,
  template_rules: manifestOptionsShape.template_rules.describe("The rules that make templates. By default, all"),
};

export const viewRequestSchema = z.strictObject({
  source: sourceSchema,
  view: z.discriminatedUnion("kind", [
    z.strictObject({ kind: z.literal("api-surface") }),
    z.strictObject({ kind: z.literal("environment-manifest"), ...manifestOptionsShape }),
    z.strictObject({ kind: z.literal("environment-state"), ...manifestOptionsShape }),
  ]),
});
