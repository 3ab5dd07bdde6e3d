import { grouped } from "../../lists/lists.ts";
import type { Step } from "../model.ts";
import { keyOf } from "../values.ts";
import type { Deed } from "./deeds.ts";
import type { Endpoint } from "./endpoints.ts";
import type { History } from "./history.ts";
import type { Writer } from "./writers.ts";

/** For the position of each write, what the recording shows that it did. */
export function changesByWrite(histories: readonly History[]): Map<number, Step["changes"]> {
  const all = histories.flatMap(({ family: { name, identity }, tracks }) =>
    tracks.flatMap(({ row, versions }) =>
      versions
        .filter(({ since, entity }) => since >= 0 && (entity === null || keyOf(entity, identity) !== undefined))
        .map(({ since, entity }) => ({ since, change: [name, row, entity] as const })),
    ),
  );
  return new Map(
    Array.from(
      grouped(all, ({ since }) => since),
      ([since, some]) => [since, some.map(({ change }) => change)],
    ),
  );
}

/** Whether the write may have done more to its collection than the recording shows. */
export function isOpaque({ writer, after }: Deed): boolean {
  if (!after || (writer.intent === "action" && after.lenses.length === 0)) return true;
  return after.entity !== null && keyOf(after.entity, writer.family.identity) === undefined;
}

/** Many apps ask questions by POST. */
export const mayBeQuery = ({ method, successes }: Endpoint, writer: Writer | undefined): boolean =>
  (writer?.intent ?? "other") === "other" &&
  method === "POST" &&
  successes.every(({ answer, exchange }) => answer !== undefined && exchange.status === 200);

/** It is one if a later list shows that it changed nothing. */
export function isQuery(writer: Writer, changes: ReadonlyMap<number, Step["changes"]>): boolean {
  const { successes } = writer.endpoint;
  const last = successes.at(-1)?.position ?? 0;
  const isListedLater = writer.family.sources.some(
    ({ kind, endpoint }) => kind === "list" && (endpoint.successes.at(-1)?.position ?? 0) > last,
  );
  return (
    mayBeQuery(writer.endpoint, writer) && isListedLater && !successes.some(({ position }) => changes.has(position))
  );
}
