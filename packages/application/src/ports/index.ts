export type { CreateBudget } from "./budget.ts";
export type { Capture } from "./capture.ts";
export type { CaptureFile, OpenCaptureFile, ScanResult } from "./capture-reader.ts";
export type { Digest } from "./digest.ts";
export type { EvidenceStore } from "./evidence-store.ts";
export type { Job, Progress } from "./job.ts";
