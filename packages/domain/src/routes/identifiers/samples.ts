import type { RequestLine } from "../../capture/exchange.ts";
import { succeeded } from "../../capture/status.ts";
import { compareText } from "../../json/json.ts";
import type { Trail } from "./trail.ts";

const SAMPLES = 6;

/** The latest come first, as their lists hold what was created before. An ordinal never decides. */
const byRecency = (a: RequestLine, b: RequestLine): number =>
  (b.started_at ?? 0) - (a.started_at ?? 0) || compareText(a.path, b.path) || compareText(a.query, b.query);

/** The few records of a trail whose bodies are read. Records that nothing but their order tells apart go together. */
export function samplesOf({ lines }: Trail): RequestLine[] {
  const telling = lines
    .filter((line) => succeeded(line) && (line.answer === "json" || line.request_type !== null || line.status === 201))
    .sort(byRecency);
  const last = telling[SAMPLES - 1];
  return last ? telling.filter((line) => byRecency(line, last) <= 0) : telling;
}
