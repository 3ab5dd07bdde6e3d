import { CharadeError, type EnvironmentData } from "@charade/domain";
import { parseRequest } from "../evidence/parse-request.ts";
import { type BuildEnvironment, environmentRequestSchema } from "./build-environment.ts";

/** Gives `undefined` for a path that is no bundle, and throws for a bundle that cannot be read. */
export type ReadBundle = (path: string) => EnvironmentData | undefined;

/** Like building one, but a file source may also be a bundle's folder. */
export const loadEnvironment =
  (build: BuildEnvironment, readBundle: ReadBundle): BuildEnvironment =>
  async (request, job) => {
    const { source, ...options } = parseRequest(environmentRequestSchema, request);
    const bundled = source.kind === "har-file" ? readBundle(source.capture_path) : undefined;
    if (!bundled) return build(request, job);
    if (Object.values(options).every((option) => option === undefined)) return bundled;
    const message = "A bundle's tools were fixed when it was exported. Give the rules and filters to `charade export`.";
    throw new CharadeError("invalid_request", "bundle_options", message);
  };
