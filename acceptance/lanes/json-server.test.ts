import { randomInt } from "node:crypto";
import { join } from "node:path";
import { beforeAll, expect, test } from "@jest/globals";
import { runRuntime } from "../bundle/runtime.ts";
import { charade, charadeJson, scratchFolder } from "../support/charade.ts";
import { seededCalls, TOUR } from "./json-server/calls.ts";
import { startLibrary } from "./json-server/library.ts";
import { record, send } from "./json-server/record.ts";

const SEED = Number(process.env.LANE_SEED ?? randomInt(2 ** 31));
const SEQUENCES = Number(process.env.LANE_SEQUENCES ?? 10);
const CALLS = 60;
process.stderr.write(`json-server lane: repeat this run with LANE_SEED=${SEED}\n`);

const bundle = join(scratchFolder(), "bundle");
let environment: { url: string };

beforeAll(async () => {
  expect(charade(["export", await record(TOUR), bundle, "--name", "library"]).status).toBe(0);
  environment = await runRuntime(join(bundle, "envs/library"));
});

test("with json-server stopped, the bundle gives every answer of the tour", () => {
  const result = charadeJson(["verify", bundle]);
  expect(result).toMatchObject({ calls: TOUR.length, agreed: TOUR.length });
  expect(result.tools.filter(({ support }) => support !== "modelled")).toEqual([]);
});

test("the bundle agrees with a second recording, of calls that it never saw", async () => {
  const other = await record(seededCalls(SEED, CALLS));
  const result = charadeJson(["verify", bundle, "--against", other]);
  expect(result.tools.flatMap((tool) => tool.first_difference ?? [])).toEqual([]);
  expect(result).toMatchObject({ calls: CALLS, agreed: CALLS });
});

const seeds = Array.from({ length: SEQUENCES }, (_, index) => SEED + index);

test.each(seeds)("json-server and the bundle's own server give the same answers to sequence %i", async (seed) => {
  const library = await startLibrary();
  const episode = `${environment.url}/_charade/episodes/${seed}`;
  try {
    for (const call of seededCalls(seed, CALLS)) {
      const [real, ours] = await Promise.all([send([library.url, call]), send([episode, call])]);
      // json-server gives a total only with a page.
      expect({ call, ...ours, total: real.total && ours.total }).toEqual({ call, ...real });
    }
  } finally {
    await library.stop();
  }
});
