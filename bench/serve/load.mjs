import { fork } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { inBench, scratch } from "../measure.mjs";

const CONNECTIONS = 16;

/** Starts a server on loopback, and waits for the line that gives its URL. */
export async function start(program, args) {
  const started = performance.now();
  const child = fork(program, args, {
    execArgv: ["--expose-gc", "--require", inBench("serve/probe.cjs")],
    env: { ...process.env, CHARADE_STORE: join(scratch, "evidence.db") },
    stdio: ["ignore", "pipe", "ignore", "ipc"],
  });
  const lines = createInterface(child.stdout);
  const [line] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  const url = line && JSON.parse(line).url;
  if (!url) throw new Error(`${args.join(" ")} did not start: ${line}`);
  const usage = async (collect = false) => child.send(collect) && (await once(child, "message"))[0];
  return {
    port: Number(new URL(url).port),
    readySeconds: (performance.now() - started) / 1000,
    usage,
    stop: () => child.disconnect(),
  };
}

export function request(method, path, body = "", headers = {}) {
  const all = {
    host: "localhost",
    ...headers,
    ...(body && { "content-type": "application/json", "content-length": body.length }),
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
}

function isWhole(reply) {
  const bodyStart = reply.indexOf("\r\n\r\n") + 4;
  if (bodyStart < 4) return false;
  const length = /content-length: (\d+)/i.exec(reply.slice(0, bodyStart))?.[1];
  return length === undefined ? reply.endsWith("\r\n0\r\n\r\n") : reply.length >= bodyStart + Number(length);
}

/**
 * Sends the requests round and round, one at a time on each connection, until the time is up or each went once.
 * A client as light as this leaves the server as the limit. Every reply must be a 200 that holds `expected`.
 */
export async function load(server, { requests, expected }, seconds) {
  const [before, started] = [await server.usage(), performance.now()];
  let calls = 0;
  const isDone = () => (seconds ? performance.now() - started > seconds * 1000 : calls >= requests.length);
  const drive = () =>
    new Promise((resolve, reject) => {
      const socket = connect({ port: server.port, host: "127.0.0.1", noDelay: true })
        .on("error", reject)
        .on("close", resolve);
      const send = () => (isDone() ? socket.destroy() : socket.write(requests[calls++ % requests.length]));
      let reply = "";
      socket.setEncoding("latin1").on("data", (text) => {
        reply += text;
        if (!isWhole(reply)) return;
        if (!reply.startsWith("HTTP/1.1 200") || !reply.includes(expected))
          socket.destroy(new Error(reply.slice(0, 600)));
        reply = "";
        send();
      });
      send();
    });
  await Promise.all(Array.from({ length: CONNECTIONS }, drive));
  const elapsed = (performance.now() - started) / 1000;
  return { perSecond: calls / elapsed, perCpuSecond: calls / ((await server.usage()).cpu - before.cpu) };
}
