import type { CaptureEvidence, Evidence, JsonObject, Projection } from "@charade/domain";
import { identifyView } from "../evidence/identify.ts";
import type { Digest } from "../ports/digest.ts";

const VIEW_OPERATION = "inspect_analysis_view";

export const viewEvidence = <Result>(
  digest: Digest,
  parent: CaptureEvidence,
  view: JsonObject,
  projection: Projection<Result>,
): Evidence<Result> =>
  identifyView(digest, {
    operation: VIEW_OPERATION,
    parameters: { view },
    confidence: projection.confidence,
    authority: parent.authority,
    evidence_links: [parent.evidence_id],
    limitations: [...parent.limitations, ...projection.limitations],
    result: projection.result,
  });
