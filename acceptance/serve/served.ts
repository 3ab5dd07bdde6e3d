import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { afterAll } from "@jest/globals";
import { ENV, MAIN } from "../support/charade.ts";

const children: ChildProcess[] = [];
afterAll(() => {
  for (const child of children) child.kill();
});

/** Runs `charade serve` on a free port until the test file ends. */
export async function served(args: string[], { env = {}, nodeFlags = [] as string[] } = {}) {
  const command = [...nodeFlags, MAIN, "serve", ...args, "--port", "0", "--json"];
  const child = spawn(process.execPath, command, { env: { ...ENV, ...env } });
  children.push(child);
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  const [line] = await once(createInterface(child.stdout), "line");
  const { url, token } = JSON.parse(line);

  /** Unlike `fetch`, this can set any header, and follows no redirect. */
  async function send(requestLine: string, body?: unknown, headers = {}) {
    const [method, path] = requestLine.split(" ");
    const sent = request(url, { method, path, headers }).end(typeof body === "object" ? JSON.stringify(body) : body);
    const [response] = await once(sent, "response");
    const bytes = Buffer.concat(await response.toArray());
    const json = /json/.test(response.headers["content-type"] ?? "") ? JSON.parse(String(bytes)) : undefined;
    return { status: response.statusCode, headers: response.headers, bytes, json };
  }

  const control = async (method: string, params = {}, prefix = "") =>
    (await send(`POST ${prefix}/agentenv`, { jsonrpc: "2.0", id: 1, method, params })).json;

  return { url, token, child, send, control, stderr: () => stderr };
}
