import { byteBudget, sha256 } from "@charade/adapters/memory";
import { sqliteEvidenceStore } from "@charade/adapters/sqlite";
import {
  type EvidenceStore,
  type InspectCapture,
  type InspectView,
  inspectCapture,
  inspectView,
  type OpenCaptureFile,
  type ReadCaptureFile,
  type RetainedEvidence,
  readCapture,
  retainedEvidence,
  type SourcePorts,
  type StudySource,
  studySource,
} from "@charade/application";
import { ContainerModule } from "inversify";
import { token } from "./token.ts";

export const STORE_PATH = token<string>("store path");
const STORE = token<EvidenceStore>("evidence store");
const READ_CAPTURE_FILE = token<ReadCaptureFile>("read capture file");
const SOURCE_PORTS = token<SourcePorts>("source ports");

export const INSPECT_CAPTURE = token<InspectCapture>("inspect capture");
export const INSPECT_VIEW = token<InspectView>("inspect view");
export const RETAINED_EVIDENCE = token<RetainedEvidence>("retained evidence");
export const STUDY_SOURCE = token<StudySource>("study source");

const openCaptureFile: OpenCaptureFile = async (path) => (await import("@charade/adapters/har")).openHarFile(path);

export const viewsModule = new ContainerModule(({ bind }) => {
  bind(STORE).toResolvedValue(sqliteEvidenceStore, [STORE_PATH]);
  bind(READ_CAPTURE_FILE).toResolvedValue(() => readCapture({ openCaptureFile, digest: sha256 }));
  bind(SOURCE_PORTS).toResolvedValue(
    (readCaptureFile: ReadCaptureFile, store: EvidenceStore) => ({
      readCaptureFile,
      store,
      digest: sha256,
      createBudget: byteBudget,
    }),
    [READ_CAPTURE_FILE, STORE],
  );
  bind(INSPECT_CAPTURE).toResolvedValue(inspectCapture, [READ_CAPTURE_FILE, STORE]);
  bind(INSPECT_VIEW).toResolvedValue(inspectView, [SOURCE_PORTS]);
  bind(RETAINED_EVIDENCE).toResolvedValue((store: EvidenceStore) => retainedEvidence(store, sha256), [STORE]);
  bind(STUDY_SOURCE).toResolvedValue(studySource, [SOURCE_PORTS]);
});
