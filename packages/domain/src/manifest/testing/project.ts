import type { Exchange } from "../../capture/index.ts";
import { exchange, projectionInput } from "../../testing/exchanges.ts";
import { type ManifestOptions, projectManifest } from "../index.ts";

/** An exchange, or a request such as `GET /items` that was answered with JSON. */
export type Recorded = string | Exchange;

export const SPELLING_RULES = ["after-uid-literal", "opaque-token", "sibling-variance"] as const;
export const HTML = { answer: "asset", content_type: "text/html" } as const;
export const TEXT = { answer: "other", content_type: "text/plain" } as const;
export const EMPTY = { answer: "other", content_type: null, bodiless: true, status: 204 } as const;

export const inputOf = (recorded: readonly Recorded[]) =>
  projectionInput(recorded.map((each) => (typeof each === "string" ? exchange(each) : each)));

export const project = (recorded: readonly Recorded[], options: ManifestOptions = {}) =>
  projectManifest(inputOf(recorded), options);

export const toolsOf = (recorded: readonly Recorded[], options: ManifestOptions = {}) =>
  project(recorded, options).result.tools;

export const routesOf = (recorded: readonly Recorded[], options: ManifestOptions = {}) =>
  toolsOf(recorded, options).map((tool) => `${tool.method} ${tool.path_template}`);

export const exclusionsOf = (recorded: readonly Recorded[], options: ManifestOptions = {}) =>
  project(recorded, options).result.excluded.map((group) => `${group.method} ${group.path_template} ${group.reason}`);

/** The code and reason of the error that the work throws. */
export function refusal(work: () => unknown) {
  try {
    work();
  } catch (error) {
    const { code, reason } = error as { code: string; reason: string };
    return `${code} ${reason}`;
  }
  return "no refusal";
}
