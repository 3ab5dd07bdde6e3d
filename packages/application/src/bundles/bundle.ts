import type { EnvironmentData, SmokeRead, ToolSupport } from "@charade/domain";

export const BUNDLE_TARGETS = ["agentenv", "harbor"] as const;

export type BundleTarget = (typeof BUNDLE_TARGETS)[number];

/** All that a bundle's files are made from. */
export interface Bundle {
  readonly target: BundleTarget;
  readonly data: EnvironmentData;
  readonly support: readonly ToolSupport[];
  readonly smokeReads: readonly SmokeRead[];
}

export interface BundleWriter {
  /** Throws unless the folder is missing or empty. */
  assertVacant(folder: string): void;
  /** Writes the whole bundle or nothing, and gives its files' paths within the folder. */
  write(folder: string, bundle: Bundle): string[];
}
