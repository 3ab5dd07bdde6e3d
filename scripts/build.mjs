import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const shared = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  outdir: "dist",
  external: ["better-sqlite3"],
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
};

rmSync(`${root}dist`, { recursive: true, force: true });
await Promise.all([
  // Split, so that a command loads only the libraries that it uses.
  build({ ...shared, entryPoints: ["packages/cli/src/main.ts"], splitting: true }),
  // One file, which `export` copies into each bundle. Short names also keep the libraries' paths out of it.
  build({ ...shared, entryPoints: ["packages/cli/src/runtime.ts"], minifyIdentifiers: true }),
]);
