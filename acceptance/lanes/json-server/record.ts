import { join } from "node:path";
import { scratchFolder } from "../../support/charade.ts";
import { launchChromium } from "../chromium.ts";
import type { Call } from "./calls.ts";
import { startLibrary } from "./library.ts";

/** Runs both in Node and in the page, so it may use nothing from this file. */
export async function send([baseUrl, [line, body]]: [string, Call]) {
  const [method, path] = line.split(" ");
  const headers = body ? { "content-type": "application/json" } : {};
  const response = await fetch(baseUrl + path, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, total: response.headers.get("x-total-count"), body: await response.json() };
}

/** Has Chromium make the calls to a fresh library, which is stopped again. Gives the HAR's path. */
export async function record(calls: Iterable<Call>) {
  const path = join(scratchFolder(), "session.har");
  const browser = await launchChromium();
  const library = await startLibrary();
  try {
    const context = await browser.newContext({ recordHar: { path } });
    const page = await context.newPage();
    await page.goto(library.url);
    for (const call of calls) await page.evaluate(send, [library.url, call]);
    await context.close();
  } finally {
    await Promise.all([browser.close(), library.stop()]);
  }
  return path;
}
