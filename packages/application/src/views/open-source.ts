import type { Budget, ProjectionInput, RequestLine } from "@charade/domain";
import type { ReadCaptureFile } from "../evidence/inspect-capture.ts";
import { readPortable } from "../evidence/portable-evidence.ts";
import { openRetained } from "../evidence/retained-evidence.ts";
import type { Capture, CreateBudget, Digest, EvidenceStore, Job } from "../ports/index.ts";
import type { Source } from "./view-request.ts";
import { assertViewable } from "./viewable-parent.ts";

export interface SourcePorts {
  readonly readCaptureFile: ReadCaptureFile;
  readonly store: EvidenceStore;
  readonly digest: Digest;
  readonly createBudget: CreateBudget;
}

/** A line's object, its numbers, its place in the list and the headers of its strings. */
const LINE_BYTES = 250;

const bytesWithoutQuery = ({ origin, path }: RequestLine): number => LINE_BYTES + origin.length + path.length;

function admittedLines(capture: Capture, budget: Budget): RequestLine[] {
  const lines: RequestLine[] = [];
  for (const line of capture.lines()) {
    budget.admit("capture-copy", bytesWithoutQuery(line) + line.query.length);
    lines.push(line);
  }
  return lines;
}

/** Stops reading once the lines cannot fit. Queries are not counted yet, since removing credentials shrinks them. */
function readFile({ readCaptureFile, createBudget }: SourcePorts, path: string, job: Job): Promise<Capture> {
  const trial = createBudget();
  return readCaptureFile(path, [], job, (line) => trial.admit("capture-copy", bytesWithoutQuery(line)));
}

async function open(ports: SourcePorts, source: Source, budget: Budget, job: Job): Promise<Capture> {
  switch (source.kind) {
    case "har-file":
      return readFile(ports, source.capture_path, job);
    case "retained-evidence":
      return openRetained(ports.store, source.evidence_id);
    case "inline":
      assertViewable(source.evidence);
      return readPortable(source.evidence, ports.digest, budget);
  }
}

/** Keeps the source open, under one budget, while a view works on it. */
export async function withSource<T>(
  ports: SourcePorts,
  source: Source,
  job: Job,
  use: (capture: Capture, input: ProjectionInput) => T | Promise<T>,
): Promise<T> {
  const budget = ports.createBudget();
  const capture = await open(ports, source, budget, job);
  try {
    assertViewable(capture.evidence);
    const lines = admittedLines(capture, budget);
    const totalRecords = capture.evidence.result.total_records;
    return await use(capture, { lines, totalRecords, readPayloads: capture.readPayloads, budget });
  } finally {
    capture.close();
  }
}
