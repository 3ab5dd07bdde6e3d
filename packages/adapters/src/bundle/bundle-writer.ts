import { readFileSync } from "node:fs";
import type { Bundle, BundleWriter } from "@charade/application";
import { CharadeError } from "@charade/domain";
import { agentenvLayout } from "./agentenv-layout.ts";
import type { BundleFile } from "./bundle-file.ts";
import { harborLayout } from "./harbor-layout.ts";
import { readme } from "./readme.ts";
import { serverFiles } from "./server-files.ts";
import { verifier } from "./verifier.ts";
import { assertVacant, writeFolder } from "./write-folder.ts";

const LAYOUTS = { agentenv: agentenvLayout, harbor: harborLayout };

/** The built server that each bundle gets a copy of. */
export interface Runtime {
  readonly file: URL;
  readonly version: string;
}

function runtimeCode({ file }: Runtime): string {
  try {
    return readFileSync(file, "utf8");
  } catch (cause) {
    const message = "This copy of Charade lacks its dist/runtime.js. Install or build it again.";
    throw new CharadeError("storage_failure", "runtime_missing", message, { cause });
  }
}

function bundleFiles(bundle: Bundle, runtime: Runtime): BundleFile[] {
  const layout = LAYOUTS[bundle.target](bundle.data);
  const server = serverFiles(bundle.data, runtimeCode(runtime));
  return [
    { path: "README.md", content: readme(bundle, layout, runtime.version) },
    ...server.map((file) => ({ ...file, path: `${layout.serverFolder}/${file.path}` })),
    ...layout.files,
    { path: layout.verifierPath, content: verifier(bundle, layout.hasAgent) },
  ];
}

export const bundleWriter = (runtime: Runtime): BundleWriter => ({
  assertVacant,
  write(folder, bundle) {
    const files = bundleFiles(bundle, runtime);
    writeFolder(folder, files);
    return files.map(({ path }) => path);
  },
});
