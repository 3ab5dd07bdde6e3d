import type { CaptureEvidence } from "@charade/domain";
import type { Capture } from "./capture.ts";
import type { Job } from "./job.ts";

export interface EvidenceStore {
  /** Keeps the whole capture or nothing. A capture that is already there stays as it is. */
  retain(capture: Capture, job: Job): Promise<void>;
  open(evidenceId: string): Capture | undefined;
  list(): CaptureEvidence[];
  /** Says whether there was anything to remove. */
  remove(evidenceId: string): boolean;
}
