import { byteBudget } from "@charade/adapters/memory";
import {
  type DescribeOpenApi,
  type DiffSources,
  describeOpenApi,
  diffSources,
  type ReportManifest,
  reportManifest,
  type StudySource,
} from "@charade/application";
import { ContainerModule } from "inversify";
import { token } from "./token.ts";
import { STUDY_SOURCE } from "./views-module.ts";

export const DESCRIBE_OPENAPI = token<DescribeOpenApi>("describe as OpenAPI");
export const REPORT_MANIFEST = token<ReportManifest>("report manifest");
export const DIFF_SOURCES = token<DiffSources>("diff sources");

export const reportsModule = new ContainerModule(({ bind }) => {
  bind(DESCRIBE_OPENAPI).toResolvedValue(describeOpenApi, [STUDY_SOURCE]);
  bind(REPORT_MANIFEST).toResolvedValue(reportManifest, [STUDY_SOURCE]);
  bind(DIFF_SOURCES).toResolvedValue((study: StudySource) => diffSources(study, byteBudget), [STUDY_SOURCE]);
});
