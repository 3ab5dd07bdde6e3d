export {
  type BuildEnvironment,
  buildEnvironment,
  environmentOf,
  environmentRequestSchema,
} from "./build-environment.ts";
export { loadEnvironment, type ReadBundle } from "./load-environment.ts";
