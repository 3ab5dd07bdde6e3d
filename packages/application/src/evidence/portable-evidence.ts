import { type Budget, CharadeError, canonicalJson, exchangesOf, type Payload } from "@charade/domain";
import type { Capture } from "../ports/capture.ts";
import type { Digest } from "../ports/digest.ts";
import { identifyCapture } from "./identify.ts";
import { describeIssues } from "./parse-request.ts";
import { portableSchema } from "./portable-schema.ts";

/** The id leaves bodies out, so portable Evidence carries a digest of its own for them. */
function payloadsDigest(digest: Digest, payloads: Iterable<Payload>): string {
  function* pieces(): Generator<string> {
    for (const each of payloads) {
      const bodies = [each.request_body, each.response_body, each.response_encoding];
      yield canonicalJson([each.ordinal, each.request_headers, each.response_headers, each.auth, bodies]);
    }
  }
  return digest(pieces());
}

/** The envelope, with `payloads_sha256` and `records` added to its result. */
export function* writePortable(capture: Capture, digest: Digest): Generator<string> {
  const lines = [...capture.lines()];
  const { result, ...envelope } = capture.evidence;
  const payloads_sha256 = payloadsDigest(digest, capture.readPayloads(lines.map((line) => line.ordinal)));
  const ending = "]}}";
  yield JSON.stringify({ ...envelope, result: { ...result, payloads_sha256, records: [] } }).slice(0, -ending.length);
  let separator = "\n";
  for (const exchange of exchangesOf(lines, capture.readPayloads)) {
    yield separator + JSON.stringify(exchange);
    separator = ",\n";
  }
  yield `\n${ending}\n`;
}

const VALUE_BYTES = 16;

function admitEnvelope(envelope: unknown, budget: Budget): void {
  const pending = [envelope];
  while (pending.length > 0) {
    const value = pending.pop();
    budget.admit("inline-envelope", VALUE_BYTES + (typeof value === "string" ? value.length : 0));
    if (typeof value === "object" && value !== null) for (const child of Object.values(value)) pending.push(child);
  }
}

const refusal = (reason: string, problem: string): CharadeError =>
  new CharadeError(
    "invalid_request",
    reason,
    `The inline Evidence ${problem}. Pass the output of \`charade evidence export\` unchanged.`,
  );

export function readPortable(portable: unknown, digest: Digest, budget: Budget): Capture {
  admitEnvelope(portable, budget);
  const { data, error } = portableSchema().safeParse(portable);
  if (error) throw refusal("evidence_shape", `is incomplete or altered (${describeIssues(error)})`);
  const { evidence_id, result: portableResult, ...envelope } = data;
  const { records, payloads_sha256, ...result } = portableResult;
  const evidence = identifyCapture(digest, { ...envelope, result }, records);
  if (evidence.evidence_id !== evidence_id || payloadsDigest(digest, records) !== payloads_sha256) {
    throw refusal("evidence_altered", "was altered: its content does not match its id");
  }
  const byOrdinal = new Map(records.map((record) => [record.ordinal, record]));
  return {
    evidence,
    lines: () => records,
    readPayloads: (ordinals) => ordinals.flatMap((ordinal) => byOrdinal.get(ordinal) ?? []),
    close: () => {},
  };
}
