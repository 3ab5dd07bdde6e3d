import {
  type EnvironmentData,
  type Exchange,
  environmentData,
  exchangesOf,
  servedOrdinals,
  TEMPLATE_RULES,
} from "@charade/domain";
import * as z from "zod";
import { parseRequest } from "../evidence/parse-request.ts";
import type { Job } from "../ports/job.ts";
import type { Study, StudySource } from "../views/study-source.ts";
import { allRulesOptionsShape, sourceSchema } from "../views/view-request.ts";

const BATCH_SIZE = 500;

export const environmentRequestSchema = z.strictObject({
  source: sourceSchema,
  ...allRulesOptionsShape,
});

export const replayOnlySchema = z
  .boolean()
  .optional()
  .describe("Answer only recorded requests, with no model of the app's state");

export type BuildEnvironment = (request: unknown, job: Job) => Promise<EnvironmentData>;

async function servedExchanges({ capture, input, manifest }: Study, job: Job): Promise<Exchange[]> {
  const served = servedOrdinals(manifest);
  const servedLines = input.lines.filter(({ ordinal }) => served.has(ordinal));
  const exchanges: Exchange[] = [];
  for (const exchange of exchangesOf(servedLines, capture.readPayloads)) {
    const done = exchanges.push(exchange);
    if (done % BATCH_SIZE === 0) await job.checkpoint({ stage: "Loading answers", done, total: served.size });
  }
  return exchanges;
}

export async function environmentOf(study: Study, job: Job): Promise<EnvironmentData> {
  const { capture, evidence, manifest } = study;
  const exchanges = await servedExchanges(study, job);
  const { sha256, total_records, credentials } = capture.evidence.result;
  await job.checkpoint({ stage: "Learning the app", done: 0, total: 1 });
  return environmentData(manifest, exchanges, {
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
    return studySource(source, { ...options, template_rules }, job, (study) => environmentOf(study, job));
  };
