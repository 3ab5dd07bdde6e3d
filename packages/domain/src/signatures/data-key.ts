const LONGEST_NAME = 64;

/** Words in any script, joined as programs join them: `user_id`, `@type`, `x-total`, `og:title`, `user[name]`. */
const NAME = /^[@$#_]*(?:\p{L}[\p{L}\p{N}_$:.\-[\]]*)?$/u;
/** Long numbers, hex runs, and digits scattered among letters mark ids, dates and versions. `sha256` is a name. */
const GENERATED = /\d{4}|\d\D+\d+\D+\d|\d[.:-]\d|[:-]\d+$|^(?=.*\d)[\da-f-]{8,}$/i;
/** A long unbroken run with digits inside it, unless it reads as words, as `oauth2ClientId` does. */
const TOKEN = /(?:^|[_:-])(?=[a-z\d]{9})[a-z]*\d+[a-z]/i;
const WORDS = /^[a-z]+\d*(?:(?:[A-Z]|[_-][a-z])[a-z]+\d*)*$/;
const HOST_OR_FILE = /\.(?:com|net|org|io|dev|app|local|example|md|txt|pdf|png|jpe?g|svg|html?|json|csv|[jt]sx?|css)$/i;

/** Whether a key is spelled like a recorded value (an id, address, path, date or title) and not like a name. */
export function isDataKey(key: string): boolean {
  if (key === "" || key.length > LONGEST_NAME || !NAME.test(key)) return true;
  return GENERATED.test(key) || HOST_OR_FILE.test(key) || (TOKEN.test(key) && !WORDS.test(key));
}
