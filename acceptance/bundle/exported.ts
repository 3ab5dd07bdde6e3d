import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { charade, FIXTURE, scratchFolder } from "../support/charade.ts";
import { harFile, jsonEntry } from "../support/har-file.ts";

/** Exports a bundle named `app`, and gives its folder. */
export function exported(source = FIXTURE, ...flags: string[]) {
  const folder = join(scratchFolder(), "bundle");
  const { status, stderr } = charade(["export", source, folder, "--name", "app", ...flags]);
  if (status !== 0) throw new Error(stderr);
  return folder;
}

/** Each file's text, by its path within the folder. */
export const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true })
      .filter((path) => statSync(join(folder, path)).isFile())
      .sort()
      .map((path) => [path, readFileSync(join(folder, path), "utf8")]),
  );

/** It would end a string, a block or a line in each language that a bundle holds. */
export const AWKWARD = "''' \"\"\" ``` $(id) $& {} \\ \\u0041 \n# é😀 \u202e\u001b[2J <b>";

export const awkwardHar = () =>
  harFile([
    jsonEntry("GET", `/notes?q=${encodeURIComponent(AWKWARD)}`, { [AWKWARD]: AWKWARD }),
    jsonEntry("GET", "/it's/$(id)/*bold*", { ok: true }),
    {
      request: { method: "GET", url: "https://app.example/counter" },
      response: { status: 200, content: { mimeType: "application/json", text: '{"count":9007199254740993}' } },
    },
  ]);
