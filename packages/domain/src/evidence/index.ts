export type { CaptureEvidence, CaptureResult, CredentialReport, Evidence } from "./evidence.ts";
