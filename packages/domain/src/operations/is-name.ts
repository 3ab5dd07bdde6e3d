const LONGEST_NAME = 100;
const SHORT_PLAIN_NAME = /^[a-z_]{1,24}$/;
/** Words in any script, joined as programs join them: `user_id`, `@type`, `2fa`, `og:title`, `items[0][id]`. */
const NAME_CHARACTERS = /^[@$#]?[\p{L}\p{M}\d_$.:/[\]-]+$/u;
const LETTER = /\p{L}/u;
/** A long number, a date, the start of a UUID, a version or IP address, and ids such as `qty[4711]` or `task-7`. */
const NUMBERED = /\d{6}|\d[.:-]\d|[\da-f]{8}-[\da-f]{4}-|\[\d{3}|[:/-]\d+$/i;
const PATH_HOST_OR_FILE = /\/|\.(?:com|net|org|io|dev|example|md|txt|pdf|png|jpe?g|svg|html?|json|csv|[jt]sx?|css)$/i;
/** Digits inside a word. `i18n` has one such place; a serial key cut into short groups has more. */
const BURIED_DIGITS = /[A-Za-z]\d+(?=[a-z]|[A-Z](?![a-z]))/g;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Programmers' words with digits in them, and a version between two words, as in `useV2Api`. */
const WORD_WITH_DIGITS =
  /^(?:sha(?:1|256|512)|base64|md5|utf8|oauth2|ipv[46]|x509|e2e)|(?<=[a-z]{3})V\d(?=[A-Z][a-z]{2})/;

/** People write a few whole words; generated text keeps switching between cases and digits. */
function looksGenerated(text: string): boolean {
  if (text.length < 8) return false;
  if (/^[\da-f]+$/i.test(text)) return true;
  const run = text.replace(WORD_WITH_DIGITS, "word");
  const words = run.match(WORD) ?? [];
  if (words.some((word) => word.length > 30)) return true;
  if (run.length >= 12 && /\d/.test(run) && /^(?:[a-z\d]+[a-z]|[A-Z\d]+)$/.test(run)) return true;
  const numbers = words.filter((word) => /^\d/.test(word)).length;
  return words.length >= 4 && run.length < words.length * (numbers >= 2 ? 4 : 2.3);
}

/** Whether text reads like something that a programmer wrote, as `tools/call` and `export.csv` do. */
export function isOperationName(text: string): boolean {
  if (text.length > LONGEST_NAME || !NAME_CHARACTERS.test(text) || !LETTER.test(text)) return false;
  if (NUMBERED.test(text) || (text.match(BURIED_DIGITS)?.length ?? 0) > 1) return false;
  return !text.split(/[^A-Za-z\d]+/).some(looksGenerated);
}

/** Whether a query name or body key is a name. Ids, dates, addresses, files, titles and tokens stand there too. */
export const isName = (text: string): boolean =>
  SHORT_PLAIN_NAME.test(text) || (isOperationName(text) && !PATH_HOST_OR_FILE.test(text));
