const LONGEST_NAME = 100;
const NAME_CHARACTERS = /^[@$#]?[\p{L}\p{M}\d_$.:[\]() -]+$/u;
const LETTER = /\p{L}/u;
const SHORT_PLAIN_NAME = /^[a-z_]{1,24}$/;
/** A long number, a date, the start of a UUID, an IP address, an id in brackets, or a sentence. */
const VALUE_SHAPED = /\d{6}|\d{4}-\d\d|[\da-f]{8}-[\da-f]{4}-|\d\.\d+\.\d|[[(]\d{3}|(?: [^ ]*){3}/i;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** People write a few whole words; generated text keeps switching between cases and digits. */
function looksGenerated(run: string): boolean {
  if (run.length < 8) return false;
  const words = run.match(WORD) ?? [];
  if (words.filter((word) => /^\d/.test(word)).length >= 2 && run.length < words.length * 4) return true;
  if (/^[\da-f]+$/i.test(run) || words.some((word) => word.length > 30)) return true;
  return words.length >= 5 && run.length < words.length * 2.5;
}

/**
 * Whether a query name, body key or operation name reads like something that a programmer wrote. Ids, dates,
 * addresses and tokens stand in those places too, and a manifest must not repeat them.
 */
export function isName(text: string): boolean {
  if (SHORT_PLAIN_NAME.test(text)) return true;
  if (text.length > LONGEST_NAME || !NAME_CHARACTERS.test(text) || !LETTER.test(text)) return false;
  return !VALUE_SHAPED.test(text) && !text.split(/[^A-Za-z\d]+/).some(looksGenerated);
}
