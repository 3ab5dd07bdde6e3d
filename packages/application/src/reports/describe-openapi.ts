import { citedExchanges, type JsonObject, openApiDocument } from "@charade/domain";
import { parseRequest } from "../evidence/parse-request.ts";
import type { Job } from "../ports/job.ts";
import type { StudySource } from "../views/study-source.ts";
import { reportRequestSchema } from "./report-request.ts";

export type DescribeOpenApi = (request: unknown, job: Job) => Promise<JsonObject>;

export const describeOpenApi =
  (studySource: StudySource): DescribeOpenApi =>
  async (request, job) => {
    const { source, ...options } = parseRequest(reportRequestSchema, request);
    return studySource(source, options, job, ({ evidence, manifest, input }) =>
      openApiDocument(evidence, citedExchanges(manifest.tools, input)),
    );
  };
