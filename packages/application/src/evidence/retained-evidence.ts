import { type CaptureEvidence, CharadeError } from "@charade/domain";
import type { Capture } from "../ports/capture.ts";
import type { Digest } from "../ports/digest.ts";
import type { EvidenceStore } from "../ports/evidence-store.ts";
import { writePortable } from "./portable-evidence.ts";

const unknownEvidence = (evidenceId: string): CharadeError =>
  new CharadeError(
    "not_found",
    "unknown_evidence",
    `The store holds no capture with the id ${evidenceId}. List the retained ones, or inspect the HAR file first.`,
  );

export function openRetained(store: EvidenceStore, evidenceId: string): Capture {
  const capture = store.open(evidenceId);
  if (!capture) throw unknownEvidence(evidenceId);
  return capture;
}

export interface RetainedEvidence {
  list(): { readonly evidence: readonly CaptureEvidence[] };
  /** The pieces of one JSON document, so that a capture is never held whole. */
  export(evidenceId: string): Iterable<string>;
  remove(evidenceId: string): { readonly removed: string };
}

export const retainedEvidence = (store: EvidenceStore, digest: Digest): RetainedEvidence => ({
  list: () => ({ evidence: store.list() }),
  *export(evidenceId) {
    const capture = openRetained(store, evidenceId);
    try {
      yield* writePortable(capture, digest);
    } finally {
      capture.close();
    }
  },
  remove(evidenceId) {
    if (!store.remove(evidenceId)) throw unknownEvidence(evidenceId);
    return { removed: evidenceId };
  },
});
