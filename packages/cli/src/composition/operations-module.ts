import type { UseCases } from "@charade/mcp/operations";
import { ContainerModule } from "inversify";
import { EXPORT_BUNDLE, VERIFY_ENVIRONMENT } from "./bundle-module.ts";
import { DESCRIBE_OPENAPI, DIFF_SOURCES } from "./reports-module.ts";
import { token } from "./token.ts";
import { INSPECT_CAPTURE, INSPECT_VIEW, RETAINED_EVIDENCE } from "./views-module.ts";

/** All that `charade mcp` offers. */
export const USE_CASES = token<UseCases>("use cases");

export const operationsModule = new ContainerModule(({ bind }) => {
  bind(USE_CASES).toDynamicValue(async (context) => ({
    inspectCapture: await context.getAsync(INSPECT_CAPTURE),
    inspectView: await context.getAsync(INSPECT_VIEW),
    retained: await context.getAsync(RETAINED_EVIDENCE),
    describeOpenApi: await context.getAsync(DESCRIBE_OPENAPI),
    diffSources: await context.getAsync(DIFF_SOURCES),
    exportBundle: await context.getAsync(EXPORT_BUNDLE),
    verifyEnvironment: await context.getAsync(VERIFY_ENVIRONMENT),
  }));
});
