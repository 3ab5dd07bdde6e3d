import { type ApiDiff, diffRecordings, TEMPLATE_RULES } from "@charade/domain";
import * as z from "zod";
import { parseRequest } from "../evidence/parse-request.ts";
import type { CreateBudget, Job } from "../ports/index.ts";
import type { StudySource } from "../views/study-source.ts";
import { allRulesOptionsShape, sourceSchema } from "../views/view-request.ts";

export const diffRequestSchema = z.strictObject({
  before: sourceSchema,
  after: sourceSchema,
  ...allRulesOptionsShape,
});

export type DiffSources = (request: unknown, job: Job) => Promise<ApiDiff>;

export const diffSources =
  (studySource: StudySource, createBudget: CreateBudget): DiffSources =>
  async (request, job) => {
    const { before, after, template_rules = TEMPLATE_RULES, ...options } = parseRequest(diffRequestSchema, request);
    // Each source is studied alone only for its origin; the rules run once, over both.
    const { origin } = options;
    return studySource(before, { origin }, job, (first) =>
      studySource(after, { origin }, job, (second) =>
        diffRecordings(
          { ...first.input, origin: first.manifest.origin },
          { ...second.input, origin: second.manifest.origin },
          { ...options, template_rules },
          createBudget(),
        ),
      ),
    );
  };
