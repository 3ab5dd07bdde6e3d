import {
  type BuildEnvironment,
  type ExportBundle,
  exportBundle,
  type StartEnvironment,
  type StudySource,
  type VerifyEnvironment,
  verifyEnvironment,
} from "@charade/application";
import { ContainerModule } from "inversify";
import { version } from "../../../../package.json";
import { BUILD_ENVIRONMENT, LOAD_ENVIRONMENT, READ_BUNDLE } from "./environment-module.ts";
import { token } from "./token.ts";
import { STUDY_SOURCE } from "./views-module.ts";

export const EXPORT_BUNDLE = token<ExportBundle>("export bundle");
export const VERIFY_ENVIRONMENT = token<VerifyEnvironment>("verify environment");

/** The build puts it beside this code. */
const runtime = { file: new URL("runtime.js", import.meta.url), version };

const startOnLoopback: StartEnvironment = async (data) => {
  const [{ serveEnvironment }, { connectClient }] = await Promise.all([
    import("../commands/serve-environment.ts"),
    import("@charade/mcp/client"),
  ]);
  const served = await serveEnvironment(data, { host: "127.0.0.1", port: 0 });
  try {
    const client = await connectClient(`${served.url}/mcp`, version);
    return { ...client, environment: served.environment, close: () => client.close().finally(served.close) };
  } catch (error) {
    await served.close();
    throw error;
  }
};

export const bundleModule = new ContainerModule(({ bind }) => {
  bind(READ_BUNDLE).toResolvedValue(async () => (await import("@charade/adapters/bundle")).readBundle);
  bind(EXPORT_BUNDLE).toResolvedValue(
    async (build: BuildEnvironment) =>
      exportBundle(build, (await import("@charade/adapters/bundle")).bundleWriter(runtime)),
    [BUILD_ENVIRONMENT],
  );
  bind(VERIFY_ENVIRONMENT).toResolvedValue(
    (load: BuildEnvironment, study: StudySource) => verifyEnvironment(load, study, startOnLoopback),
    [LOAD_ENVIRONMENT, STUDY_SOURCE],
  );
});
