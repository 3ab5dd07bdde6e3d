import { CharadeError } from "../errors/charade-error.ts";
import type { Route } from "../routes/route.ts";
import type { ApiOrigin } from "./manifest.ts";
import { answeredWithJson } from "./route-answers.ts";

const ORIGINS_LISTED = 10;
const DEFAULT_PORT = /^(http:.*):80$|^(https:.*):443$/;
const SCHEME = /^[a-z]+:\/\//;

/** Every origin, in the order of rule 16. The routes are in the order first seen, and the sort is stable. */
export function rankOrigins(routes: readonly Route[]): ApiOrigin[] {
  const origins = new Map<string, { origin: string; json_groups: number; json_records: number }>();
  for (const { origin, lines } of routes) {
    const tally = origins.get(origin) ?? { origin, json_groups: 0, json_records: 0 };
    const records = lines.reduce((sum, line) => sum + Number(answeredWithJson(line)), 0);
    tally.json_groups += Number(records > 0);
    tally.json_records += records;
    origins.set(origin, tally);
  }
  return [...origins.values()].sort((a, b) => b.json_groups - a.json_groups || b.json_records - a.json_records);
}

export const otherApiOrigins = (ranked: readonly ApiOrigin[], primary: string | null): ApiOrigin[] =>
  ranked.filter(({ origin, json_groups }) => json_groups > 0 && origin !== primary);

/** Takes an origin as people type it: in any case, with a last slash or a default port, or without its scheme. */
export function primaryOrigin(ranked: readonly ApiOrigin[], asked: string | undefined): string | null {
  const origins = ranked.map(({ origin }) => origin);
  if (asked === undefined) return origins[0] ?? null;
  const wanted = asked.toLowerCase().replace(/\/$/, "").replace(DEFAULT_PORT, "$1$2");
  const found = origins.find((origin) => origin === wanted || origin.replace(SCHEME, "") === wanted);
  if (found) return found;
  const more = origins.length > ORIGINS_LISTED ? ` and ${origins.length - ORIGINS_LISTED} more` : "";
  const advice =
    origins.length === 0
      ? "It has no HTTP(S) record at all."
      : `Choose one of: ${origins.slice(0, ORIGINS_LISTED).join(", ")}${more}.`;
  throw new CharadeError("invalid_request", "unknown_origin", `The recording has no such origin. ${advice}`);
}

/** `https://grafana.example.com:3000` gives `grafana-example-com`. */
export const manifestName = (origin: string | null): string =>
  origin
    ?.replace(SCHEME, "")
    .replace(/:\d+$/, "")
    .match(/[a-z\d]+/g)
    ?.join("-") ?? "empty";
