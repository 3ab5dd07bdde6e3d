import { chmodSync, closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type Sqlite from "better-sqlite3";
import { storageFailure } from "./storage-failure.ts";

export type Database = Sqlite.Database;

/** "CHRD": tells a store from another program's database. */
const APPLICATION_ID = 0x43485244;
const OWNER_ONLY = 0o600;
export const LOCK_WAIT_MS = 5000;

/** Step n takes a store from format version n to n + 1. A released step never changes. */
const MIGRATIONS = [
  `CREATE TABLE captures (id INTEGER PRIMARY KEY, evidence_id TEXT NOT NULL UNIQUE, envelope TEXT NOT NULL) STRICT;
   CREATE TABLE line_batches (
     capture INTEGER NOT NULL REFERENCES captures ON DELETE CASCADE,
     first_ordinal INTEGER NOT NULL,
     lines TEXT NOT NULL,
     PRIMARY KEY (capture, first_ordinal)
   ) STRICT;
   CREATE TABLE payloads (
     capture INTEGER NOT NULL REFERENCES captures ON DELETE CASCADE,
     ordinal INTEGER NOT NULL,
     details TEXT NOT NULL,
     request_body TEXT,
     response_body TEXT,
     PRIMARY KEY (capture, ordinal)
   ) STRICT;`,
];

function formatVersion(database: Database, path: string): number {
  // One statement, so that a store which another process is making is seen before or after, never in between.
  const [version, application, tables] = database
    .prepare("SELECT * FROM pragma_user_version, pragma_application_id, (SELECT count(*) FROM sqlite_schema)")
    .raw()
    .get() as [number, number, number];
  if (version > MIGRATIONS.length) throw storageFailure("store_newer", path);
  if (application !== APPLICATION_ID && tables > 0) throw storageFailure("store_corrupt", path);
  return version;
}

function migrate(database: Database, path: string): void {
  chmodSync(path, OWNER_ONLY);
  database.pragma("page_size = 16384");
  database.pragma("auto_vacuum = FULL");
  // Readers go on while a capture is being written.
  database.pragma("journal_mode = WAL");
  const applySteps = database.transaction(() => {
    for (const step of MIGRATIONS.slice(formatVersion(database, path))) database.exec(step);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${MIGRATIONS.length}`);
  });
  applySteps.immediate();
}

/** Gives `undefined` where there is no store yet: reading never makes one. */
export function openDatabase(path: string): Database | undefined {
  return existsSync(path) ? connect(path) : undefined;
}

export function createOrOpenDatabase(path: string): Database {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // Closing a descriptor drops this process's SQLite locks, so an existing file is left alone.
  if (!existsSync(path)) closeSync(openSync(path, "a", OWNER_ONLY));
  return connect(path);
}

function connect(path: string): Database {
  // Loaded on use, so that commands with no need of a store work without the native addon.
  const Connection: typeof Sqlite = createRequire(import.meta.url)("better-sqlite3");
  const database = new Connection(path, { timeout: LOCK_WAIT_MS });
  try {
    // In KiB. Rows are written and read once, in order, so a larger cache only takes memory.
    database.pragma("cache_size = -1024");
    if (formatVersion(database, path) < MIGRATIONS.length) migrate(database, path);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
