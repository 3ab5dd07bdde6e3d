import { describeState, type Evidence, type JsonObject } from "@charade/domain";
import { environmentOf } from "../environment/build-environment.ts";
import type { Digest } from "../ports/digest.ts";
import type { Job } from "../ports/job.ts";
import type { Study } from "./study-source.ts";
import { viewEvidence } from "./view-evidence.ts";

/** The model that `serve` would answer from. Unlike a manifest, it holds recorded values. */
export async function stateView(digest: Digest, study: Study, job: Job): Promise<Evidence<JsonObject>> {
  const view = { ...(study.evidence.parameters.view as JsonObject), kind: "environment-state" };
  const result = describeState((await environmentOf(study, job)).state);
  return viewEvidence(digest, study.capture.evidence, view, { result, confidence: "inferred", limitations: [] });
}
