import { describeState, type Evidence, type JsonObject } from "@charade/domain";
import { environmentOf } from "../environment/build-environment.ts";
import type { Digest } from "../ports/digest.ts";
import type { Study } from "./study-source.ts";
import { viewEvidence } from "./view-evidence.ts";

/** The model that `serve` would answer from. Unlike a manifest, it holds recorded values. */
export function stateView(digest: Digest, study: Study): Evidence<JsonObject> {
  const view = { ...(study.evidence.parameters.view as JsonObject), kind: "environment-state" };
  const result = describeState(environmentOf(study).state);
  return viewEvidence(digest, study.capture.evidence, view, { result, confidence: "inferred", limitations: [] });
}
