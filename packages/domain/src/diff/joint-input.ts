import type { Budget } from "../capture/budget.ts";
import type { Payload, RequestLine } from "../capture/exchange.ts";
import type { ProjectionInput } from "../manifest/projection.ts";

/** One side of a comparison. */
export interface Recording extends Omit<ProjectionInput, "budget"> {
  /** Its manifest's origin. */
  readonly origin: string | null;
}

const answersOn = ({ lines }: Recording, origin: string | null): boolean =>
  lines.some((line) => line.origin === origin && line.answer === "json");

/** An origin that both know is compared with itself. Failing that, they are two deployments, such as staging and live. */
export function originsToCompare(before: Recording, after: Recording): [string | null, string | null] {
  if (answersOn(after, before.origin)) return [before.origin, before.origin];
  return answersOn(before, after.origin) ? [after.origin, after.origin] : [before.origin, after.origin];
}

/** Both recordings as one, on one origin. The second one's ordinals start at the first one's `totalRecords`. */
export function jointInput(before: Recording, after: Recording, budget: Budget): ProjectionInput {
  const offset = before.totalRecords;
  const linesOf = ({ lines, origin }: Recording): RequestLine[] => lines.filter((line) => line.origin === origin);
  const moved = (line: RequestLine): RequestLine => ({
    ...line,
    ordinal: line.ordinal + offset,
    origin: before.origin ?? line.origin,
  });
  const lines = [...linesOf(before), ...linesOf(after).map(moved)];
  return {
    lines,
    totalRecords: lines.length,
    budget,
    *readPayloads(ordinals): Generator<Payload> {
      yield* before.readPayloads(ordinals.filter((ordinal) => ordinal < offset));
      const later = ordinals.filter((ordinal) => ordinal >= offset).map((ordinal) => ordinal - offset);
      for (const payload of after.readPayloads(later)) yield { ...payload, ordinal: payload.ordinal + offset };
    },
  };
}
