export {
  captureRequestSchema,
  foreignFormatError,
  type InspectCapture,
  inspectCapture,
  type ReadCaptureFile,
} from "./inspect-capture.ts";
export { parseRequest } from "./parse-request.ts";
export { type RetainedEvidence, retainedEvidence } from "./retained-evidence.ts";
