import type { Capture, Job } from "@charade/application";
import type { Payload, RequestLine } from "@charade/domain";
import type { Database } from "./database.ts";

const BATCH_SIZE = 500;

type PayloadRow = [details: string, request_body: string | null, response_body: string | null];

/** Call it inside a transaction. */
export async function insertCapture(database: Database, capture: Capture, job: Job): Promise<void> {
  const { evidence } = capture;
  const { lastInsertRowid: id, changes } = database
    .prepare("INSERT OR IGNORE INTO captures (evidence_id, envelope) VALUES (?, ?)")
    .run(evidence.evidence_id, JSON.stringify(evidence));
  if (changes === 0) return;

  const lines = [...capture.lines()];
  const insertLines = database.prepare("INSERT INTO line_batches VALUES (?, ?, ?)");
  for (let start = 0; start < lines.length; start += BATCH_SIZE) {
    insertLines.run(id, lines[start]?.ordinal, JSON.stringify(lines.slice(start, start + BATCH_SIZE)));
  }

  const insertPayload = database.prepare("INSERT INTO payloads VALUES (?, ?, ?, ?, ?)");
  let done = 0;
  for (const payload of capture.readPayloads(lines.map((line) => line.ordinal))) {
    const { request_headers, response_headers, auth, response_encoding } = payload;
    const details = JSON.stringify({ request_headers, response_headers, auth, response_encoding });
    insertPayload.run(id, payload.ordinal, details, payload.request_body, payload.response_body);
    if (done++ % BATCH_SIZE === 0) await job.checkpoint({ stage: "Storing", done, total: lines.length });
  }
}

export function* selectLines(database: Database, id: number): Generator<RequestLine> {
  const batches = database.prepare<[number], string>(
    "SELECT lines FROM line_batches WHERE capture = ? ORDER BY first_ordinal",
  );
  for (const batch of batches.pluck().iterate(id)) yield* JSON.parse(batch) as RequestLine[];
}

export function* selectPayloads(database: Database, id: number, ordinals: readonly number[]): Generator<Payload> {
  const select = database
    .prepare<[number, number], PayloadRow>(
      "SELECT details, request_body, response_body FROM payloads WHERE capture = ? AND ordinal = ?",
    )
    .raw();
  for (const ordinal of ordinals) {
    const row = select.get(id, ordinal);
    if (row) yield { ordinal, ...JSON.parse(row[0]), request_body: row[1], response_body: row[2] };
  }
}
