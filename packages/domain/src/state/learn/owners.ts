import { distinctBy } from "../../lists/lists.ts";
import type { Collection } from "../model.ts";
import { isScalar, leavesOf, textOf, valueAt } from "../values.ts";
import type { Deed } from "./deeds.ts";
import type { History } from "./history.ts";
import { sharesWord } from "./route-words.ts";

/** The recording's deletions, by position. */
export const deletionsIn = (histories: readonly History[]): Map<number, Deed> =>
  new Map(
    histories
      .flatMap(({ deeds }) => deeds.filter(({ after }) => after?.exists === false))
      .map((deed) => [deed.sample.position, deed]),
  );

/** An entity that went when another was deleted, and that held the other's key, belonged to it. */
export function ownersOf({ family, tracks }: History, deletions: ReadonlyMap<number, Deed>): Collection["owners"] {
  const owners = tracks.flatMap(({ versions }) => {
    const last = versions.at(-1);
    const deletion = last?.exists === false ? deletions.get(last.since) : undefined;
    if (!deletion || deletion.writer.family === family) return [];
    const { name: collection, noun, identity } = deletion.writer.family;
    const key = identity.at(-1) ?? "";
    const holds = [...leavesOf(versions.at(-2)?.entity, "", 2)].find(
      ([member, value]) =>
        isScalar(value) && sharesWord(member, noun) && textOf(value) === textOf(valueAt(deletion.before?.entity, key)),
    );
    return holds && identity.length === 1 ? [{ member: holds[0], collection, key }] : [];
  });
  return distinctBy(owners, ({ member }) => member);
}
