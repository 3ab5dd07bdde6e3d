import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { CharadeError } from "@charade/domain";
import { fileChanged } from "./refusals.ts";

/** A regular file, held open so that every pass reads the same one. */
export interface DiskFile {
  readonly descriptor: number;
  readonly size: number;
  /** Differs once the file has been written to. */
  readonly version: string;
  /** Reads exactly these bytes, into the start of `buffer` when one is given. */
  read(start: number, length: number, buffer?: Buffer): Buffer;
  assertUnchanged(): void;
  close(): void;
}

const versionOf = (stats: Stats): string => `${stats.size}:${stats.mtimeMs}`;

function unreadable(path: string, cause: unknown): CharadeError {
  const { code } = cause as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR"
    ? new CharadeError("not_found", "capture_file", `There is no file at ${path}. Check the path.`, { cause })
    : new CharadeError(
        "invalid_request",
        "unreadable_file",
        `Cannot read ${path} (${code}). Check the path and the file's permissions.`,
        { cause },
      );
}

function openRegularFile(path: string): number {
  let stats: Stats;
  try {
    // Opening a pipe would wait for its writer, so look first.
    stats = statSync(path);
    if (stats.isFile()) return openSync(path, "r");
  } catch (cause) {
    throw unreadable(path, cause);
  }
  const problem = stats.isDirectory()
    ? "is a directory. Give the path of the HAR file inside it."
    : "is a pipe or a device, which cannot be read twice. Save the recording to a file and give that path.";
  throw new CharadeError("invalid_request", "not_a_file", `${path} ${problem}`);
}

export function openDiskFile(path: string): DiskFile {
  const descriptor = openRegularFile(path);
  const opened = fstatSync(descriptor);
  let isOpen = true;
  return {
    descriptor,
    size: opened.size,
    version: versionOf(opened),
    read(start, length, buffer = Buffer.allocUnsafe(length)): Buffer {
      for (let filled = 0; filled < length; ) {
        const count = readSync(descriptor, buffer, filled, length - filled, start + filled);
        if (count === 0) throw fileChanged();
        filled += count;
      }
      return buffer.subarray(0, length);
    },
    assertUnchanged(): void {
      if (versionOf(fstatSync(descriptor)) !== versionOf(opened)) throw fileChanged();
    },
    close(): void {
      if (isOpen) closeSync(descriptor);
      isOpen = false;
    },
  };
}
