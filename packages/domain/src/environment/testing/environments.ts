import type { Exchange } from "../../capture/index.ts";
import { parseJson, stringifyJson } from "../../json/index.ts";
import { manifestOf } from "../../replay/testing/recording.ts";
import { numbered } from "../../testing/exchanges.ts";
import { type EnvironmentData, environmentData, type Provenance } from "../index.ts";

/** As a bundle holds it: written as JSON and read again. */
export const dataOf = (exchanges: readonly Exchange[]) =>
  parseJson(
    stringifyJson(environmentData(manifestOf(exchanges), numbered(exchanges), {} as Provenance)),
  ) as unknown as EnvironmentData;
