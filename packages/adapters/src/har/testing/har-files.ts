import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { RawExchange } from "@charade/domain";
import { afterAll, expect } from "@jest/globals";
import { LIMITS } from "../limits.ts";
import { openHarFile } from "../open-har-file.ts";

const scratch = mkdtempSync(join(tmpdir(), "charade-har-"));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const ITEMS = '{"items":[{"id":9007199254740993,"name":"café ☕","__proto__":1}]}';

export const quietJob = { checkpoint: async () => {} };

/** Saves the bytes as `session.har` in a new folder, with other files named relative to it. */
export function saved(bytes: string | Uint8Array, others: Record<string, string | Uint8Array> = {}) {
  const folder = join(mkdtempSync(join(scratch, "case-")), "recording");
  for (const [name, content] of Object.entries({ "session.har": bytes, ...others })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return join(folder, "session.har");
}

export const headers = (named: object) => Object.entries(named).map(([name, value]) => ({ name, value }));

export const entry = (content: object = {}, request: object = {}, response: object = {}) => ({
  request: { method: "GET", url: "https://app.example/api/items", ...request },
  response: { status: 200, content: { mimeType: "application/json", text: ITEMS, ...content }, ...response },
});

export const harText = (entries: unknown[]) => JSON.stringify({ log: { entries } });

/** Runs both passes, which must agree. */
export async function readHar(path: string, limits = {}) {
  const file = await openHarFile(path, { ...LIMITS, ...limits });
  try {
    const exchanges: RawExchange[] = [];
    const result = await file.scan((exchange) => exchanges.push(exchange), quietJob);
    expect([...file.reread(exchanges.map(({ line }) => line.ordinal))]).toEqual(exchanges);
    return { ...result, exchanges };
  } finally {
    file.close();
  }
}

/** One entry's exchange, flattened, with the file's limitations as one text. */
export async function decoded(recorded: unknown) {
  const { exchanges, limitations } = await readHar(saved(harText([recorded])));
  return { ...exchanges[0]?.line, ...exchanges[0], limitations: limitations.join("\n") };
}
