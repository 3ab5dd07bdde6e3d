import type { Capture, EvidenceStore, Job } from "@charade/application";
import type { CaptureEvidence } from "@charade/domain";
import { beginWrite } from "./begin-write.ts";
import { insertCapture, selectLines, selectPayloads } from "./capture-rows.ts";
import { type Database, openDatabase } from "./database.ts";
import { asStorageFailure } from "./storage-failure.ts";

/** Each operation has its own connection, and closing one rolls back whatever it left unfinished. */
export function sqliteEvidenceStore(path: string): EvidenceStore {
  function withDatabase<T>(work: (database: Database) => T, keepOpen?: (result: T) => boolean): T | undefined {
    let database: Database | undefined;
    try {
      database = openDatabase(path);
      if (!database) return undefined;
      const result = work(database);
      if (keepOpen?.(result)) database = undefined;
      return result;
    } catch (error) {
      throw asStorageFailure(error, path);
    } finally {
      database?.close();
    }
  }

  function* guarded<T>(rows: Iterable<T>): Generator<T> {
    try {
      yield* rows;
    } catch (error) {
      throw asStorageFailure(error, path);
    }
  }

  function captureIn(database: Database, evidenceId: string): Capture | undefined {
    // One snapshot for the whole view, even if the capture is removed meanwhile.
    database.exec("BEGIN");
    const row = database
      .prepare<[string], { id: number; envelope: string }>("SELECT id, envelope FROM captures WHERE evidence_id = ?")
      .get(evidenceId);
    return (
      row && {
        evidence: JSON.parse(row.envelope),
        lines: () => guarded(selectLines(database, row.id)),
        readPayloads: (ordinals) => guarded(selectPayloads(database, row.id, ordinals)),
        close: () => database.close(),
      }
    );
  }

  async function retain(capture: Capture, job: Job): Promise<void> {
    let database: Database | undefined;
    try {
      database = await beginWrite(path, job);
      await insertCapture(database, capture, job);
      database.exec("COMMIT");
    } catch (error) {
      throw asStorageFailure(error, path);
    } finally {
      database?.close();
    }
  }

  return {
    retain,
    open: (evidenceId) => withDatabase((database) => captureIn(database, evidenceId), Boolean),
    list: () =>
      withDatabase((database) => {
        const envelopes = database.prepare<[], string>("SELECT envelope FROM captures ORDER BY id").pluck().all();
        return envelopes.map((envelope): CaptureEvidence => JSON.parse(envelope));
      }) ?? [],
    remove: (evidenceId) =>
      withDatabase((database) => {
        database.pragma("secure_delete = ON");
        return database.prepare("DELETE FROM captures WHERE evidence_id = ?").run(evidenceId).changes > 0;
      }) ?? false,
  };
}
