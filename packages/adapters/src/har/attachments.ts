import { realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { type DiskFile, openDiskFile } from "./disk-file.ts";
import { LIMITS } from "./limits.ts";
import { fileChanged } from "./refusals.ts";

/** Gives the body that an entry names by `_file`, or only its start; `undefined` when it cannot be had. */
export type ReadAttachment = (name: string, headBytes?: number) => Buffer | undefined;

/** `..` leaves the folder, and a HAR saved in a home folder must not reach `.ssh` or `.env`. */
function isVisibleInside(folder: string, path: string): boolean {
  const inner = relative(folder, path);
  return !isAbsolute(inner) && inner.split(sep).every((segment) => !segment.startsWith("."));
}

function openInside(folder: string, name: string): DiskFile | undefined {
  const named = resolve(folder, name);
  if (!isVisibleInside(folder, named)) return undefined;
  try {
    const path = realpathSync.native(named);
    return isVisibleInside(folder, path) ? openDiskFile(path) : undefined;
  } catch {
    return undefined;
  }
}

export function folderAttachments(harPath: string): ReadAttachment {
  const folder = dirname(realpathSync.native(harPath));
  const versions = new Map<string, string>();
  return (name, headBytes) => {
    const file = openInside(folder, name);
    try {
      const version = file?.version ?? "missing";
      // A body that changed after the first pass could hold credentials that were never discovered.
      if ((versions.get(name) ?? version) !== version) throw fileChanged();
      versions.set(name, version);
      const length = Math.min(file?.size ?? 0, headBytes ?? Number.POSITIVE_INFINITY);
      return length > LIMITS.bodyBytes ? undefined : file?.read(0, length);
    } finally {
      file?.close();
    }
  };
}
