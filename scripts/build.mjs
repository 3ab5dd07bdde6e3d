import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const shared = {
  absWorkingDir: root,
  bundle: true,
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  outdir: "dist",
  external: ["better-sqlite3"],
};

rmSync(`${root}dist`, { recursive: true, force: true });
await Promise.all([
  build({ ...shared, entryPoints: ["packages/cli/src/main.ts"], format: "cjs" }),
  // One function, which main.js compiles from V8's code cache. A dynamic import still runs its module only on use.
  build({
    ...shared,
    entryPoints: ["packages/cli/src/program.ts"],
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '(function(module,require,moduleUrl){"use strict";' },
    footer: { js: "})" },
  }),
  // One file, which `export` copies into each bundle. Short names also keep the libraries' paths out of it.
  build({
    ...shared,
    entryPoints: ["packages/cli/src/runtime.ts"],
    format: "esm",
    minifyIdentifiers: true,
    // Bundled CommonJS libraries still call require() for Node's own modules.
    banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
  }),
]);

// Node starts CommonJS sooner than an ES module.
writeFileSync(`${root}dist/package.json`, '{ "type": "commonjs" }\n');

// One run of the main job leaves the functions that it needs in the cache.
execFileSync(process.execPath, ["dist/main.js", "manifest", "fixtures/grafana.har"], {
  cwd: root,
  env: { ...process.env, CHARADE_WRITE_CODE_CACHE: "1" },
});
