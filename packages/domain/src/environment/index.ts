export { DEFAULT_EPISODE, type Environment, type Episode, openEnvironment } from "./environment.ts";
export {
  ENVIRONMENT_FORMAT_VERSION,
  type EnvironmentData,
  environmentData,
  type Provenance,
  servedOrdinals,
} from "./environment-data.ts";
export { listedTools } from "./listed-tools.ts";
export { toolArguments } from "./tool-arguments.ts";
export { toolCall } from "./tool-call.ts";
export { CONTINUATION, type EnvironmentTool } from "./tool-definition.ts";
