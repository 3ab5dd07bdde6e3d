import { type Exchange, exchangesOf } from "../capture/exchange.ts";
import type { Tool } from "../manifest/manifest.ts";
import type { ProjectionInput } from "../manifest/projection.ts";

/** Reads the records that the tools cite, and no others. */
export function citedExchanges(tools: readonly Tool[], { lines, readPayloads }: ProjectionInput): Iterable<Exchange> {
  const cited = new Set(tools.flatMap((tool) => tool.record_ordinals));
  return exchangesOf(
    lines.filter((line) => cited.has(line.ordinal)),
    readPayloads,
  );
}
