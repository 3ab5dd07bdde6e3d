import { type EnvironmentData, environmentData, exchangesOf, servedOrdinals, TEMPLATE_RULES } from "@charade/domain";
import * as z from "zod";
import { parseRequest } from "../evidence/parse-request.ts";
import type { Job } from "../ports/job.ts";
import type { Study, StudySource } from "../views/study-source.ts";
import { manifestOptionsShape, sourceSchema } from "../views/view-request.ts";

export const environmentRequestSchema = z.strictObject({
  source: sourceSchema,
  ...manifestOptionsShape,
  template_rules: manifestOptionsShape.template_rules.describe("The rules that make templates. By default, all"),
});

export type BuildEnvironment = (request: unknown, job: Job) => Promise<EnvironmentData>;

export function environmentOf({ capture, lines, evidence, manifest }: Study): EnvironmentData {
  const served = servedOrdinals(manifest);
  const servedLines = lines.filter(({ ordinal }) => served.has(ordinal));
  const { sha256, total_records, credentials } = capture.evidence.result;
  return environmentData(manifest, [...exchangesOf(servedLines, capture.readPayloads)], {
    capture_id: capture.evidence.evidence_id,
    capture_sha256: sha256,
    manifest_id: evidence.evidence_id,
    total_records,
    credentials_removed: credentials.removed,
    template_rules: manifest.template_rules,
    limitations: evidence.limitations,
  });
}

export const buildEnvironment =
  (studySource: StudySource): BuildEnvironment =>
  async (request, job) => {
    const { source, template_rules = TEMPLATE_RULES, ...options } = parseRequest(environmentRequestSchema, request);
    return studySource(source, { ...options, template_rules }, job, environmentOf);
  };
