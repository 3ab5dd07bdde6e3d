import type { Exchange } from "../capture/exchange.ts";
import { isSuccess } from "../capture/status.ts";
import { valuesByName } from "../lists/lists.ts";
import type { Manifest } from "../manifest/manifest.ts";
import { createReplay } from "../replay/create-replay.ts";
import type { TemplateRule } from "../routes/route.ts";
import { inferSignatures } from "../signatures/infer-signatures.ts";
import type { Signature } from "../signatures/signature.ts";
import { learnState, type StateModel } from "../state/index.ts";
import { describeTool } from "./describe-tool.ts";
import type { EnvironmentTool } from "./tool-definition.ts";

export const ENVIRONMENT_FORMAT_VERSION = 1;

export interface Provenance {
  readonly capture_id: string;
  readonly capture_sha256: string;
  readonly manifest_id: string;
  readonly total_records: number;
  readonly credentials_removed: number;
  readonly template_rules: readonly TemplateRule[];
  readonly limitations: readonly string[];
}

/**
 * All that serving needs. It holds no credential, clock or local path, so equal input gives equal bytes.
 * Write it with `stringifyJson` and read it with `parseJson`, which keep long integers exact.
 */
export interface EnvironmentData {
  readonly format_version: typeof ENVIRONMENT_FORMAT_VERSION;
  readonly name: string;
  readonly origin: string | null;
  readonly provenance: Provenance;
  readonly tools: readonly EnvironmentTool[];
  readonly exchanges: readonly Exchange[];
  readonly state: StateModel;
  /** Set in a bundle that was exported to answer only recorded requests. */
  readonly replay_only?: boolean;
}

/** The records that an environment answers from: those of its tools, and of its origin's `non-json` routes. */
export const servedOrdinals = ({ tools, excluded }: Manifest): Set<number> =>
  new Set(
    [...tools, ...excluded.filter(({ reason }) => reason === "non-json")].flatMap((each) => each.record_ordinals),
  );

export function environmentData(
  manifest: Manifest,
  exchanges: readonly Exchange[],
  provenance: Provenance,
): EnvironmentData {
  const replay = createReplay(manifest.tools, exchanges);
  const signatures = inferSignatures(manifest.tools, exchanges);
  const successFirst = replay.calls.toSorted(
    (a, b) => Number(isSuccess(b.exchange.status)) - Number(isSuccess(a.exchange.status)),
  );
  const calls = valuesByName(successFirst.map((each) => [each.call.tool?.name ?? "", each]));
  const tools = manifest.tools.map((tool, index) =>
    describeTool({ tool, signature: signatures[index] as Signature, calls: calls.get(tool.name) ?? [] }, replay),
  );
  const { name, origin } = manifest;
  const state = learnState(manifest.tools, replay);
  return { format_version: ENVIRONMENT_FORMAT_VERSION, name, origin, provenance, tools, exchanges, state };
}
