export { type Agreement, agreementOf, type Outcome, type ToolAgreement } from "./agreement.ts";
export { type CallTool, openComparison, sampleArguments } from "./comparison.ts";
export { expectedCalls } from "./expected-calls.ts";
export { joinPages } from "./join-pages.ts";
export type { Reply } from "./reply.ts";
export { bodyValue } from "./reply.ts";
export { type SmokeRead, smokeReads } from "./smoke-reads.ts";
