import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { exported } from "./exported.ts";
import { buildImage } from "./image.ts";
import { runRuntime } from "./runtime.ts";

const CARD = "/.well-known/agent-env.json";
const context = join(exported(), "envs/app");
const image = buildImage(context);

async function run(env = {}) {
  const server = await runRuntime(image.cwd, { ...image.env, ...env }, image.command);
  async function status(path, headers = {}, body = undefined) {
    const [response] = await once(
      request(server.url + path, { method: body ? "POST" : "GET", headers }).end(body),
      "response",
    );
    return response.resume().statusCode;
  }
  const reset = (token) =>
    status(
      "/agentenv",
      token && { authorization: `Bearer ${token}` },
      '{"jsonrpc":"2.0","id":1,"method":"data/reset"}',
    );
  return { ...server, status, reset };
}

test("the image has pinned bases, a user other than root, and agentenv's port", () => {
  const pinned = (name) => expect.stringMatching(new RegExp(`^${name}:\\d+\\.\\d+\\.\\d+-`));
  expect(image).toMatchObject({
    bases: [pinned("node"), pinned("python")],
    user: expect.stringMatching(/^[1-9]\d*:[1-9]\d*$/),
    port: "18765",
    env: { MCP_HOST: "0.0.0.0", MCP_PORT: "18765" },
  });
});

test("run by itself, it admits only its own names, makes a control token, and stops on SIGTERM", async () => {
  const { status, reset, token, child } = await run();
  const hosts = ["localhost:18765", "app:18765", "rebound.example"];
  expect(await Promise.all(hosts.map((host) => status("/api/user", { host })))).toEqual([200, 200, 403]);
  expect([await reset(), await reset(token)]).toEqual([401, 200]);
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("under agentenv, it takes the given name and any Host, but no foreign Origin", async () => {
  const { url, status, reset } = await run({ ENVIRONMENT_NAME: "renamed" });
  expect((await (await fetch(url + CARD)).json()).name).toBe("renamed");
  for (const host of ["renamed:18765", "a1b2.tunnel.example"]) expect(await status(CARD, { host })).toBe(200);
  expect(await status(CARD, { origin: "https://page.example" })).toBe(403);
  expect(await reset()).toBe(200);
});

test("agentenv's token guards the data plane and the app's routes, but not the card", async () => {
  const { status, reset } = await run({ ENVIRONMENT_NAME: "app", AGENTENV_CONTROL_TOKEN: "made-up" });
  const statuses = [await reset(), await reset("made-up"), await status("/api/user"), await status(CARD)];
  expect(statuses).toEqual([401, 200, 401, 200]);
});

test("without its data, it says so and fails", () => {
  const { cwd, env, command } = buildImage(context);
  rmSync(join(cwd, "data.jsonl"));
  const { status, stderr } = spawnSync(command[0], command.slice(1), { cwd, env, encoding: "utf8" });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^charade: .*\[not_found: bundle_incomplete\]\n$/)]);
});
