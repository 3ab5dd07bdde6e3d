export { type InspectView, inspectView } from "./inspect-view.ts";
export type { SourcePorts } from "./open-source.ts";
export { type StudySource, studySource } from "./study-source.ts";
export { toolsWithAllRules } from "./tools-with-all-rules.ts";
export { type Source, viewRequestSchema } from "./view-request.ts";
