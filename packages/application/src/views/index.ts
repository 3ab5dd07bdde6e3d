export { type InspectView, inspectView } from "./inspect-view.ts";
export type { SourcePorts } from "./open-source.ts";
export { type Study, type StudySource, studySource } from "./study-source.ts";
export { toolsWithAllRules } from "./tools-with-all-rules.ts";
export { VIEW_OPERATION } from "./view-evidence.ts";
export { manifestOptionsShape, type Source, sourceSchema, viewRequestSchema } from "./view-request.ts";
