export { sqliteEvidenceStore } from "./sqlite-evidence-store.ts";
export { defaultStorePath } from "./store-path.ts";
