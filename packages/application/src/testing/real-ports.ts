import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "@jest/globals";
import { openHarFile } from "../../../adapters/src/har/index.ts";
import { byteBudget, sha256 } from "../../../adapters/src/memory/index.ts";
import { sqliteEvidenceStore } from "../../../adapters/src/sqlite/index.ts";
import { readCapture } from "../capture/index.ts";

export const FIXTURE = fileURLToPath(new URL("../../../../fixtures/grafana.har", import.meta.url));
export const quietJob = { checkpoint: async () => {} };

const scratch = mkdtempSync(join(tmpdir(), "charade-ports-"));
afterAll(() => rmSync(scratch, { recursive: true }));

/** The real adapters, over an empty store. */
export const realPorts = () => ({
  readCaptureFile: readCapture({ openCaptureFile: openHarFile, digest: sha256 }),
  store: sqliteEvidenceStore(join(mkdtempSync(join(scratch, "store-")), "evidence.db")),
  digest: sha256,
  createBudget: byteBudget,
});
