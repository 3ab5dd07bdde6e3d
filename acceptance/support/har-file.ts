import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./charade.ts";

export const jsonEntry = (method: string, path: string, answer: unknown, status = 200) => ({
  request: { method, url: `https://app.example${path}` },
  response: { status, content: { mimeType: "application/json", text: JSON.stringify(answer) } },
});

export const manyRoutes = (count: number, answer: unknown = {}) =>
  Array.from({ length: count }, (_, index) => jsonEntry("GET", `/route${index}`, answer));

/** Saves the entries as a HAR, and gives its path. */
export function harFile(entries: unknown[]) {
  const path = join(scratchFolder(), "session.har");
  writeFileSync(path, JSON.stringify({ log: { entries } }));
  return path;
}
