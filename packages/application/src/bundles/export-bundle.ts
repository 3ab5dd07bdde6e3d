import { CharadeError, openEnvironment, smokeReads } from "@charade/domain";
import * as z from "zod";
import { type BuildEnvironment, environmentRequestSchema, replayOnlySchema } from "../environment/build-environment.ts";
import { parseRequest } from "../evidence/parse-request.ts";
import type { Job } from "../ports/job.ts";
import { BUNDLE_TARGETS, type BundleTarget, type BundleWriter } from "./bundle.ts";
import { bundleNameSchema, defaultBundleName } from "./bundle-name.ts";

export const exportRequestSchema = environmentRequestSchema.extend({
  directory: z.string().min(1).describe("Where to write the bundle: a folder that is new or empty"),
  name: bundleNameSchema.optional().describe("The environment's name. By default, from the app's host"),
  target: z.enum(BUNDLE_TARGETS).optional().describe("The framework to write for. By default, agentenv"),
  replay_only: replayOnlySchema,
});

export interface ExportedBundle {
  readonly directory: string;
  readonly name: string;
  readonly target: BundleTarget;
  readonly tools: number;
  readonly credentials_removed: number;
  /** Within the directory. */
  readonly files: readonly string[];
}

export type ExportBundle = (request: unknown, job: Job) => Promise<ExportedBundle>;

export const exportBundle =
  (build: BuildEnvironment, writer: BundleWriter): ExportBundle =>
  async (request, job) => {
    const { directory, name, target = "agentenv", replay_only, ...from } = parseRequest(exportRequestSchema, request);
    writer.assertVacant(directory);
    const built = await build(from, job);
    if (built.tools.length === 0) {
      const message = "The recording gives no tools, so there is nothing to export. `charade manifest` shows why.";
      throw new CharadeError("invalid_request", "no_tools", message);
    }
    const data = { ...built, name: name ?? defaultBundleName(built.name), replay_only };
    const environment = openEnvironment(data);
    const bundle = { target, data, support: environment.support, smokeReads: smokeReads(environment) };
    await job.checkpoint({ stage: "Writing", done: 0, total: 1 });
    const files = writer.write(directory, bundle);
    const { credentials_removed } = data.provenance;
    return { directory, name: data.name, target, tools: data.tools.length, credentials_removed, files };
  };
