import { CharadeError } from "@charade/domain";

const EXPORT_AGAIN = "Export the recording again as a HAR, from the browser's Network panel or from the proxy.";

export const invalidCapture = (reason: string, problem: string, cause?: unknown): CharadeError =>
  new CharadeError("invalid_capture", reason, `${problem}. ${EXPORT_AGAIN}`, { cause });

export const cutOff = (position: number): CharadeError =>
  invalidCapture("truncated", `The file is cut off: it ends at byte ${position}, before the recording does`);

export const damagedArchive = (cause: unknown): CharadeError =>
  invalidCapture("damaged_archive", "The compressed file is damaged or cut off, and cannot be unpacked", cause);

export const pastLimit = (reason: string, problem: string, advice: string): CharadeError =>
  new CharadeError("resource_constraint", reason, `${problem}, which is the limit. ${advice}`);

export const fileChanged = (): CharadeError =>
  new CharadeError(
    "invalid_capture",
    "file_changed",
    "The recording changed while it was being read. Wait until it is completely written, then try again.",
  );
