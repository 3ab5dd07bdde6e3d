import { once } from "node:events";
import { posix } from "node:path";
import { promisify } from "node:util";
import { constants, inflateRawSync } from "node:zlib";
import { foreignFormatError } from "@charade/application";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { compressedText, type Extent } from "./compressed-text.ts";
import { type Container, plainText } from "./container.ts";
import type { DiskFile } from "./disk-file.ts";
import { LIMITS, type Limits, unpackedBodyLimit } from "./limits.ts";
import { damagedArchive, invalidCapture } from "./refusals.ts";

const LOCAL_HEADER_BYTES = 30;
const STORED = 0;
const DEFLATED = 8;
const SAZ_REQUEST = /^raw\/\d+_c\.txt$/;
/** Leaves out the hidden `._name` twins that macOS adds to an archive. */
const HAR_NAME = /(?:^|\/)[^./][^/]*\.har$/i;

async function listMembers(file: DiskFile): Promise<Map<string, Entry>> {
  const members = new Map<string, Entry>();
  // Undecoded names are unchecked too, so that one odd name does not sink the archive. None becomes a path.
  const options = { autoClose: false, decodeStrings: false };
  try {
    const archive = await promisify<number, Options, ZipFile>(yauzl.fromFd)(file.descriptor, options);
    archive.on("entry", (entry: Entry) => members.set(String(entry.fileName).replaceAll("\\", "/"), entry));
    await once(archive, "end");
  } catch (cause) {
    throw damagedArchive(cause);
  }
  return members;
}

/** yauzl reads a member only asynchronously, so its data is found here (APPNOTE 4.3.7). */
function extentOf(file: DiskFile, entry: Entry): Extent | undefined {
  const nameStart = entry.relativeOffsetOfLocalHeader + LOCAL_HEADER_BYTES;
  if (entry.isEncrypted() || ![STORED, DEFLATED].includes(entry.compressionMethod) || nameStart > file.size) return;
  const lengths = file.read(nameStart - 4, 4);
  const start = nameStart + lengths.readUInt16LE(0) + lengths.readUInt16LE(2);
  return start + entry.compressedSize <= file.size ? { start, length: entry.compressedSize } : undefined;
}

function readMember(file: DiskFile, entry: Entry, headBytes: number | undefined): Buffer | undefined {
  const extent = extentOf(file, entry);
  if (!extent || extent.length > LIMITS.bodyBytes) return undefined;
  const bytes = file.read(extent.start, Math.min(extent.length, headBytes ?? extent.length));
  if (entry.compressionMethod === STORED) return bytes;
  const finishFlush = headBytes === undefined ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
  try {
    return inflateRawSync(bytes, { maxOutputLength: unpackedBodyLimit(bytes.length), finishFlush });
  } catch {
    return undefined;
  }
}

function theOnlyHar(members: ReadonlyMap<string, Entry>): readonly [string, Entry] {
  const hars = [...members].filter(([name]) => HAR_NAME.test(name));
  if (hars[0] && hars.length === 1) return hars[0];
  if ([...members.keys()].some((name) => SAZ_REQUEST.test(name))) throw foreignFormatError("saz");
  throw invalidCapture(
    "not_har",
    `The zip archive is not a HAR: it holds ${hars.length} .har files, and must hold one`,
  );
}

/** Opens an archive of one HAR and the bodies that it names, as Playwright writes it. */
export async function openZipArchive(file: DiskFile, limits: Limits): Promise<Container> {
  const members = await listMembers(file);
  const [harName, har] = theOnlyHar(members);
  const extent = extentOf(file, har);
  if (!extent) throw invalidCapture("damaged_archive", "The HAR in the zip archive is encrypted or cannot be unpacked");
  return {
    text:
      har.compressionMethod === STORED
        ? plainText(file, extent.start, extent.length)
        : compressedText(file, extent, "deflate", limits),
    readAttachment(name, headBytes): Buffer | undefined {
      const entry = members.get(posix.join(posix.dirname(harName), name));
      return entry && readMember(file, entry, headBytes);
    },
  };
}
