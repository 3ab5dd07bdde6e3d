const EXPLANATIONS = {
  "not-json": "skipped, because the entry is not valid JSON",
  "no-request-line": "skipped, because the entry has no usable method and URL",
  "not-http": "skipped, because the URL is not HTTP(S)",
  tunnel: "skipped, because a CONNECT tunnel is no call to the app",
  "no-response": "kept with status 0, because no answer was recorded",
  "invalid-utf8": "kept with U+FFFD in place of bytes that are not UTF-8",
  "wrong-encoding": "decoded by content, because the body's encoding label is wrong",
  "body-missing": "kept without an answer body, because the exporter left it out",
  "body-cut": "kept without an answer body, because the exporter cut it short",
  "body-unreadable": "kept without a body, because it cannot be decoded or is past the size limit",
  "attachment-missing":
    "kept without a body, because its _file is missing, too large, hidden or outside the recording's folder",
} as const;

const LISTED_ORDINALS = 10;

export type Oddity = keyof typeof EXPLANATIONS;
export type NoteOddity = (oddity: Oddity) => void;

export interface OddityLog {
  /** Ordinals come in ascending order. */
  note(oddity: Oddity, ordinal: number): void;
  /** One sentence for each kind, however many entries are odd. */
  limitations(): string[];
}

export function createOddityLog(): OddityLog {
  const found = new Map<Oddity, number[]>();
  return {
    note(oddity, ordinal): void {
      const ordinals = found.get(oddity) ?? [];
      if (ordinals.at(-1) !== ordinal) ordinals.push(ordinal);
      found.set(oddity, ordinals);
    },
    limitations: () =>
      [...found].map(([oddity, ordinals]) => {
        const count = ordinals.length;
        const listed = ordinals.slice(0, LISTED_ORDINALS).join(", ");
        const more = count > LISTED_ORDINALS ? ` and ${count - LISTED_ORDINALS} more` : "";
        const subject =
          count === 1 ? `1 record (ordinal ${listed}) was` : `${count} records (ordinals ${listed}${more}) were`;
        return `${subject} ${EXPLANATIONS[oddity]}.`;
      }),
  };
}
