import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { delimiter, join } from "node:path";
import { expect, test } from "@jest/globals";
import { awkwardHar, exported, filesIn } from "../bundle/exported.ts";
import { buildImage } from "../bundle/image.ts";
import { runRuntime } from "../bundle/runtime.ts";
import { FIXTURE, ROOT, scratchFolder } from "../support/charade.ts";
import { harFile, jsonEntry } from "../support/har-file.ts";

const PATH = [join(ROOT, ".cache/python/bin"), process.env.PATH].join(delimiter);

const run = ([program, ...args], env = {}) => spawnSync(program, args, { env: { PATH, ...env }, encoding: "utf8" });

/** As agentenv does: imports the file, and awaits its `verify`. */
const FRAMEWORK =
  "import asyncio, json, runpy, sys; print(json.dumps(asyncio.run(runpy.run_path(sys.argv[1])['verify'](sys.argv[2]))))";

function checks(bundle, url, env = {}) {
  const { stdout } = run(["python3", "-c", FRAMEWORK, join(bundle, "artifacts/check/verify.py"), `${url}/mcp`], env);
  return Object.fromEntries(JSON.parse(stdout).map(({ id, result }) => [id, result]));
}

const failed = (results) => Object.keys(results).filter((id) => results[id] !== true);

async function deploy(context, env) {
  const image = buildImage(context);
  return { image, ...(await runRuntime(image.cwd, { ...image.env, ...env }, image.command)) };
}

test("the verifier passes under Python's MCP client, and fails once the state is changed", async () => {
  const [bundle, env] = [exported(), { ENVIRONMENT_NAME: "app", AGENTENV_CONTROL_TOKEN: "made-up" }];
  const { url } = await deploy(join(bundle, "envs/app"), env);
  const results = checks(bundle, url, env);
  expect(results).toMatchObject({ unchanged: true, tools: true, "read:get_api_user": true });
  expect(failed(results)).toEqual([]);
  expect(checks(bundle, url)).toEqual({ ran: false });

  const headers = { authorization: "Bearer made-up", "content-type": "application/json" };
  await fetch(`${url}/api/folders`, { method: "POST", headers, body: '{"title":"Unasked"}' });
  expect(failed(checks(bundle, url, env))).toContain("unchanged");
});

test("recorded text stays text in the verifier, which fails on another app's answers", async () => {
  const bundle = exported(awkwardHar(), "--replay-only");
  const results = checks(bundle, (await runRuntime(join(bundle, "envs/app"))).url);
  expect([Object.keys(results).length, failed(results)]).toEqual([5, []]);

  const other = exported(harFile([jsonEntry("GET", "/counter", { count: 9007199254740992 })]));
  const { url } = await runRuntime(join(other, "envs/app"));
  expect(failed(checks(bundle, url))).toEqual(["tools", "read:get_counter"]);
});

test("Harbor's test rewards an agent that made a call, and the health check follows the server", async () => {
  const task = exported(FIXTURE, "--target", "harbor");
  const files = filesIn(task);
  const settings = files["environment/docker-compose.yaml"].matchAll(/^ +([A-Z_]+): "(.*)"$/gm);
  const env = Object.fromEntries(Array.from(settings, ([, name, value]) => [name, value]));
  const { url, image, child } = await deploy(join(task, "environment/mcp-server"), env);

  const TOML =
    "import sys, tomllib; print(tomllib.load(open(sys.argv[1], 'rb'))['environment']['mcp_servers'][0]['url'])";
  const { host } = new URL(run(["python3", "-c", TOML, join(task, "task.toml")]).stdout);
  function reward() {
    const logs = scratchFolder();
    run([join(task, "tests/test.sh")], { VERIFIER_LOGS: logs, MCP_URL: `${url}/mcp` });
    return readFileSync(join(logs, "reward.txt"), "utf8");
  }
  expect(reward()).toBe("0\n");
  // The verifier's own calls must not count as an agent's in the second half.
  const reset = '{"jsonrpc":"2.0","id":1,"method":"data/reset"}';
  await fetch(`${url}/agentenv`, {
    method: "POST",
    headers: { authorization: `Bearer ${env.CHARADE_TOKEN}` },
    body: reset,
  });
  const [response] = await once(get(`${url}/api/user`, { headers: { host } }), "response");
  expect([response.resume().statusCode, reward()]).toEqual([200, "1\n"]);

  const health = () => run(image.healthCheck, { MCP_PORT: new URL(url).port }).status;
  expect(health()).toBe(0);
  child.kill();
  await once(child, "exit");
  expect(health()).toBe(1);
});
