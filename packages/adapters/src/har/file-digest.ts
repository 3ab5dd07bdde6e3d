import { createHash } from "node:crypto";
import { once } from "node:events";
import type { DiskFile } from "./disk-file.ts";
import { MIB } from "./limits.ts";

/** Below this size, hashing takes less time than starting a thread. */
const THREAD_FROM_BYTES = 16 * MIB;

// Source text, so that the bundle needs no second entry point. import() works whichever module type the thread gets.
const HASH_IN_THREAD = `
Promise.all([import("node:crypto"), import("node:fs"), import("node:worker_threads")]).then(([crypto, fs, thread]) => {
  const hash = crypto.createHash("sha256");
  const chunk = Buffer.allocUnsafe(256 * 1024);
  for (let at = 0, count; (count = fs.readSync(thread.workerData, chunk, 0, chunk.length, at)) > 0; at += count) {
    hash.update(chunk.subarray(0, count));
  }
  thread.parentPort.postMessage(hash.digest("hex"));
});`;

/** Gives the file's SHA-256 once `work` is done. A large file is hashed on another core meanwhile. */
export async function digestDuring(file: DiskFile, work: () => Promise<void>): Promise<string> {
  if (file.size < THREAD_FROM_BYTES) {
    await work();
    return createHash("sha256").update(file.read(0, file.size)).digest("hex");
  }
  const { Worker } = await import("node:worker_threads");
  const worker = new Worker(HASH_IN_THREAD, { eval: true, workerData: file.descriptor, execArgv: [] });
  try {
    const [[sha256]] = await Promise.all([once(worker, "message"), work()]);
    return sha256;
  } finally {
    await worker.terminate();
  }
}
