import { type BuildEnvironment, buildEnvironment, loadEnvironment, type ReadBundle } from "@charade/application";
import { ContainerModule } from "inversify";
import { token } from "./token.ts";
import { STUDY_SOURCE } from "./views-module.ts";

export const BUILD_ENVIRONMENT = token<BuildEnvironment>("build environment");
export const LOAD_ENVIRONMENT = token<BuildEnvironment>("load environment");
/** The bundle module binds it. */
export const READ_BUNDLE = token<ReadBundle>("read bundle");

export const environmentModule = new ContainerModule(({ bind }) => {
  bind(BUILD_ENVIRONMENT).toResolvedValue(buildEnvironment, [STUDY_SOURCE]);
  bind(LOAD_ENVIRONMENT).toResolvedValue(loadEnvironment, [BUILD_ENVIRONMENT, READ_BUNDLE]);
});
