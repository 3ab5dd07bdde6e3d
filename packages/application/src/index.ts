export * from "./bundles/index.ts";
export * from "./capture/index.ts";
export * from "./environment/index.ts";
export * from "./evidence/index.ts";
export * from "./ports/index.ts";
export * from "./reports/index.ts";
export * from "./verification/index.ts";
export * from "./views/index.ts";
