import { type Exchange, exchangesOf, type ManifestOptions, projectManifest, type Replay } from "@charade/domain";
import type { Study } from "../views/study-source.ts";

/**
 * A recording's API calls, and any others that one of the environment's tools would make.
 * They are those of the environment's origin; a recording without it was made elsewhere, so its own main origin counts.
 */
export function apiExchanges(
  study: Study,
  ownOrigin: string | null,
  filters: ManifestOptions,
  replay: Replay,
): Exchange[] {
  const isElsewhere = !study.input.lines.some((line) => line.origin === ownOrigin);
  const { origin, tools, excluded } =
    isElsewhere || study.manifest.origin === ownOrigin
      ? study.manifest
      : projectManifest(study.input, { ...filters, origin: ownOrigin as string }).result;
  const cited = new Set(tools.flatMap((tool) => tool.record_ordinals));
  const filtered = new Set(excluded.flatMap((group) => (group.reason === "filtered" ? group.record_ordinals : [])));
  const lines = study.input.lines.filter((line) => {
    if (cited.has(line.ordinal)) return true;
    const isPage = line.answer === "asset" && line.status < 400;
    if (line.origin !== origin || isPage || filtered.has(line.ordinal)) return false;
    return replay.route({ ...line, headers: {}, body: null }).tool !== null;
  });
  return [...exchangesOf(lines, study.capture.readPayloads)];
}
