export { answerCall } from "./batches.ts";
export type { Answer, Basis, Call, Incidentals, RecordedCall, Replay, RoutedCall } from "./call.ts";
export { createReplay } from "./create-replay.ts";
export { openSequence } from "./sequence.ts";
export { isWrite } from "./writes.ts";
