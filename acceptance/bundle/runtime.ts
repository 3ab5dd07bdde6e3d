import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { afterAll } from "@jest/globals";

const children = [];
afterAll(() => {
  for (const child of children) child.kill();
});

/** Runs a bundle's server on a free port, with no variables but these, until the test file ends. */
export async function runRuntime(cwd: string, env = {}, [program, ...args] = [process.execPath, "runtime.mjs"]) {
  const child = spawn(program, args, { cwd, env: { ...env, MCP_PORT: "0" }, stdio: ["ignore", "pipe", "inherit"] });
  children.push(child);
  const [line] = await once(createInterface(child.stdout), "line");
  return { ...JSON.parse(line), child };
}
