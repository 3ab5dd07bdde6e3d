import {
  type Evidence,
  type JsonObject,
  type Manifest,
  type ManifestOptions,
  type ProjectionInput,
  projectManifest,
} from "@charade/domain";
import type { Capture, Job } from "../ports/index.ts";
import { type SourcePorts, withSource } from "./open-source.ts";
import { viewEvidence } from "./view-evidence.ts";
import type { Source } from "./view-request.ts";

/** A source with its manifest: where every later stage starts. */
export interface Study {
  readonly capture: Capture;
  readonly input: ProjectionInput;
  readonly evidence: Evidence<Manifest>;
  readonly manifest: Manifest;
}

/** The capture stays open until `use` is done. */
export type StudySource = <T>(
  source: Source,
  options: ManifestOptions,
  job: Job,
  use: (study: Study) => T | Promise<T>,
) => Promise<T>;

/** Requests that mean the same get the same parameters, and so the same id. */
function viewParameters({ origin, routes, include, exclude }: ManifestOptions, manifest: Manifest): JsonObject {
  const given = Object.entries({ origin, routes, include, exclude }).filter(([, value]) => value?.length);
  return { kind: manifest.kind, template_rules: manifest.template_rules, ...Object.fromEntries(given) } as JsonObject;
}

export const studySource =
  (ports: SourcePorts): StudySource =>
  (source, options, job, use) =>
    withSource(ports, source, job, (capture, input) => {
      const projection = projectManifest(input, options);
      const manifest = projection.result;
      const evidence = viewEvidence(ports.digest, capture.evidence, viewParameters(options, manifest), projection);
      return use({ capture, input, evidence, manifest });
    });
