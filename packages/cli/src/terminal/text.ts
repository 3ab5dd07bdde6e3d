/** Control characters, and those that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

export const escapeCharacter = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Recorded text must not steer the terminal. */
export const printable = (text: string): string => text.replace(UNPRINTABLE, escapeCharacter);

export const bold = (text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? `\x1b[1m${text}\x1b[22m` : text;

/** A title over indented, printable lines; nothing where there are no lines. */
export const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [[bold(title), ...lines.map((line) => `  ${printable(line)}`)].join("\n")] : [];

/** A longer cell overflows, so that one long path does not widen every row. */
const WIDEST_COLUMN = 64;

/** The first row is the heading. Cells are made printable. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(cell.length, WIDEST_COLUMN));
    });
  }
  const line = (row: readonly string[]): string =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd();
  return cells.map((row, index) => (index === 0 ? bold(line(row)) : line(row))).join("\n");
}
