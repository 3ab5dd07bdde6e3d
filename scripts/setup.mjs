// Installs and builds with only Node and npm at hand, skipping each step whose inputs are unchanged.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

// pnpm's install runs `prepare`, which is this script again.
if (process.env.CHARADE_IN_SETUP) process.exit();
process.env.CHARADE_IN_SETUP = "1";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

// npm hands its own install settings to scripts; they would turn pnpm's install into a global or partial one.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|omit|dry_run)$/i.test(name)),
);

function step(stamp, inputs, command) {
  const hash = createHash("sha256").update(process.versions.modules);
  for (const file of inputs) hash.update(file).update(readFileSync(file));
  const fingerprint = hash.digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint) return;
  // Stdout stays free for the command that the user asked for.
  const { status } = spawnSync(command, { shell: true, env, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, fingerprint);
}

const sources = readdirSync("packages").flatMap((layer) =>
  readdirSync(`packages/${layer}/src`, { recursive: true })
    .filter((file) => /\.\w+$/.test(file))
    .map((file) => `packages/${layer}/src/${file}`),
);

step(
  "node_modules/.installed",
  ["pnpm-lock.yaml"],
  "npx --yes pnpm@10.34.9 install --frozen-lockfile --prod=false --config.confirmModulesPurge=false",
);
step("dist/.built", ["pnpm-lock.yaml", "package.json", "scripts/build.mjs", ...sources], "node scripts/build.mjs");
