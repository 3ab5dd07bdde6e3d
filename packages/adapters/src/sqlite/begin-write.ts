import { statSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { Job } from "@charade/application";
import { createOrOpenDatabase, type Database, LOCK_WAIT_MS } from "./database.ts";
import { isLocked } from "./storage-failure.ts";

const RETRY_MS = 20;

const lastWriteAt = (path: string): number => statSync(`${path}-wal`, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Waits for another writer as long as that one keeps writing. A lock that just sits there is an error. */
export async function beginWrite(path: string, job: Job): Promise<Database> {
  const started = Date.now();
  for (;;) {
    let database: Database | undefined;
    try {
      database = createOrOpenDatabase(path);
      // SQLite's own wait would block the event loop, and with it a writer in this same process.
      database.pragma("busy_timeout = 0");
      return database.exec("BEGIN IMMEDIATE");
    } catch (error) {
      database?.close();
      if (!isLocked(error) || Date.now() - Math.max(started, lastWriteAt(path)) > LOCK_WAIT_MS) throw error;
    }
    await setTimeout(RETRY_MS);
    await job.checkpoint({ stage: "Waiting for the store", done: 0, total: 1 });
  }
}
