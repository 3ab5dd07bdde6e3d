export type { ApiDiff, Change, ToolDiff, Verdict } from "./change.ts";
export { diffRecordings } from "./diff-recordings.ts";
