import type { BundleFile } from "./bundle-file.ts";

/** Where a framework wants the parts that all bundles share, and the files that only it needs. */
export interface Layout {
  readonly serverFolder: string;
  readonly verifierPath: string;
  /** Whether an agent acts before the verifier runs. */
  readonly hasAgent: boolean;
  readonly files: readonly BundleFile[];
}
