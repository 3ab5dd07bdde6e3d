import { folderAttachments } from "./attachments.ts";
import { type Container, plainText } from "./container.ts";
import type { DiskFile } from "./disk-file.ts";
import type { Limits } from "./limits.ts";
import { asUtf8 } from "./utf8-text.ts";

const GZIP = "\x1f\x8b";
const ZIP = ["PK\x03\x04", "PK\x05\x06"];

async function unwrap(file: DiskFile, path: string, limits: Limits): Promise<Container> {
  const magic = file.read(0, Math.min(4, file.size)).toString("latin1");
  if (ZIP.includes(magic)) return (await import("./zip-archive.ts")).openZipArchive(file, limits);
  const text = magic.startsWith(GZIP)
    ? (await import("./compressed-text.ts")).compressedText(file, { start: 0, length: file.size }, "gzip", limits)
    : plainText(file, 0, file.size);
  return { text, readAttachment: folderAttachments(path) };
}

/** Tells the file's form by its first bytes, whatever its name, and gives its text as UTF-8. */
export async function openContainer(file: DiskFile, path: string, limits: Limits): Promise<Container> {
  const container = await unwrap(file, path, limits);
  return { ...container, text: asUtf8(container.text) };
}
