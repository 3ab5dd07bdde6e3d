import { randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CharadeError } from "@charade/domain";
import type { BundleFile } from "./bundle-file.ts";

const occupied = (folder: string, problem = "exists already, and export never overwrites"): CharadeError =>
  new CharadeError("invalid_request", "destination_exists", `${folder} ${problem}. Name a new folder.`);

function asWriteFailure(cause: unknown, folder: string): unknown {
  const { code, syscall } = cause as NodeJS.ErrnoException;
  if (code === undefined || cause instanceof CharadeError) return cause;
  if (syscall === "rename" && ["ENOTEMPTY", "EEXIST", "ENOTDIR"].includes(code)) return occupied(folder);
  const message = `Cannot write the bundle to ${folder} (${code}). Check the path, its permissions and the free space.`;
  return new CharadeError("storage_failure", "bundle_unwritable", message, { cause });
}

export function assertVacant(folder: string): void {
  const target = resolve(folder);
  try {
    const stats = lstatSync(target, { throwIfNoEntry: false });
    if (stats && !(stats.isDirectory() && readdirSync(target).length === 0)) throw occupied(folder);
  } catch (error) {
    throw asWriteFailure(error, folder);
  }
  // The bundle takes the empty folder's place, which would leave the user's shell in a deleted one.
  if (target === process.cwd()) throw occupied(folder, "is the working folder");
}

function writeFile(root: string, { path, content, executable }: BundleFile): void {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  const file = openSync(join(root, path), "wx", executable ? 0o777 : 0o666);
  try {
    for (const piece of typeof content === "string" ? [content] : content) writeFileSync(file, piece);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

function fillAndRename(draft: string, target: string, files: readonly BundleFile[]): void {
  mkdirSync(draft, { recursive: true });
  try {
    // An empty folder that was made private stays so.
    const prepared = lstatSync(target, { throwIfNoEntry: false });
    if (prepared?.isDirectory()) chmodSync(draft, prepared.mode);
    for (const file of files) writeFile(draft, file);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Fills a folder beside the target, then renames it. A rename is atomic, and fails if the target holds anything. */
export function writeFolder(folder: string, files: readonly BundleFile[]): void {
  const target = resolve(folder);
  try {
    fillAndRename(join(dirname(target), `.charade-${randomUUID()}`), target, files);
  } catch (error) {
    throw asWriteFailure(error, folder);
  }
}
