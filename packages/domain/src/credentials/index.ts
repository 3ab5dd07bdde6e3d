export { createDiscovery, type Discovery } from "./discovery.ts";
export { isCredentialName } from "./names.ts";
export { isPlaceholder } from "./placeholder.ts";
export { createRedactor, type Redactor } from "./redactor.ts";
