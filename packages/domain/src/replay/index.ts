export type { Answer, Basis, Call, RecordedCall, Replay, RoutedCall } from "./call.ts";
