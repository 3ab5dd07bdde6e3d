import { type Evidence, projectApiSurface, TEMPLATE_RULES } from "@charade/domain";
import { parseRequest } from "../evidence/parse-request.ts";
import type { Job } from "../ports/job.ts";
import { type SourcePorts, withSource } from "./open-source.ts";
import { stateView } from "./state-view.ts";
import { studySource } from "./study-source.ts";
import { viewEvidence } from "./view-evidence.ts";
import { viewRequestSchema } from "./view-request.ts";

export type InspectView = (request: unknown, job: Job) => Promise<Evidence<object>>;

export const inspectView =
  (ports: SourcePorts): InspectView =>
  async (request, job) => {
    const { source, view } = parseRequest(viewRequestSchema, request);
    switch (view.kind) {
      case "api-surface":
        return withSource(ports, source, job, (capture, input) =>
          viewEvidence(ports.digest, capture.evidence, view, projectApiSurface(input)),
        );
      case "environment-manifest":
        return studySource(ports)(source, view, job, (study) => study.evidence);
      case "environment-state":
        return studySource(ports)(source, { template_rules: TEMPLATE_RULES, ...view }, job, (study) =>
          stateView(ports.digest, study, job),
        );
    }
  };
