import { readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { versionOf } from "./disk-file.ts";
import { LIMITS } from "./limits.ts";
import { fileChanged } from "./refusals.ts";

/** Gives the body that an entry names by `_file`, or `undefined` when it cannot be had. */
export type ReadAttachment = (name: string) => Buffer | undefined;

/** `..` leaves the folder, and a HAR saved in a home folder must not reach `.ssh` or `.env`. */
function isVisibleInside(folder: string, path: string): boolean {
  const inner = relative(folder, path);
  return !isAbsolute(inner) && inner.split(sep).every((segment) => !segment.startsWith("."));
}

function readInside(folder: string, name: string): { bytes: Buffer; stats: Stats } | undefined {
  const named = resolve(folder, name);
  if (!isVisibleInside(folder, named)) return undefined;
  try {
    const path = realpathSync.native(named);
    if (!isVisibleInside(folder, path)) return undefined;
    const stats = statSync(path);
    return stats.isFile() && stats.size <= LIMITS.entryBytes ? { bytes: readFileSync(path), stats } : undefined;
  } catch {
    return undefined;
  }
}

export function folderAttachments(harPath: string): ReadAttachment {
  const folder = dirname(realpathSync.native(harPath));
  const versions = new Map<string, string>();
  return (name) => {
    const found = readInside(folder, name);
    const version = found ? versionOf(found.stats) : "missing";
    // A body that changed after the first pass could hold credentials that were never discovered.
    if ((versions.get(name) ?? version) !== version) throw fileChanged();
    versions.set(name, version);
    return found?.bytes;
  };
}
