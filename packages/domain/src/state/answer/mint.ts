import { isUuid } from "../../capture/uuid.ts";
import { fingerprint } from "../../routes/words.ts";
import { clockOf } from "../values.ts";

const ALPHABETS = [
  [/\d/, "0123456789"],
  [/[a-z]/, "abcdefghijklmnopqrstuvwxyz"],
  [/[A-Z]/, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"],
] as const;
/** A tag such as `cus_` says what an id names. */
const TYPE_PREFIX = /^[a-z]{2,8}_(?=\w{8})/;

function alphabetOf(like: string): string {
  if (/^[\da-f-]+$/.test(like)) return "0123456789abcdef";
  if (/^[\dA-F-]+$/.test(like)) return "0123456789ABCDEF";
  return ALPHABETS.map(([present, letters]) => (present.test(like) ? letters : "")).join("");
}

/** A text in the format of `like`. The same seed gives the same text. */
export function mintText(like: string, seed: string): string {
  const prefix = TYPE_PREFIX.exec(like)?.[0] ?? "";
  const [pattern, asUuid] = [like.slice(prefix.length), isUuid(like)];
  const alphabet = alphabetOf(pattern);
  const minted = pattern.replace(/[\da-z]/gi, (character, index: number) => {
    // A UUID's version and variant digits are part of its format.
    if (asUuid && (index === 14 || index === 19)) return character;
    const draw = Number.parseInt(fingerprint(fingerprint(`${seed} ${index}`)), 16) >>> 8;
    return alphabet.charAt(draw % alphabet.length);
  });
  return prefix + minted;
}

/** A time in the format of `like`, `elapsed` milliseconds after both `like` and the start. */
export function mintClock(like: string | number, start: number, elapsed: number): string | number {
  const now = Math.max(start, Math.floor(clockOf(like) ?? 0)) + elapsed;
  if (typeof like === "number") return like < 1e11 ? Math.floor(now / 1000) : now;
  const iso = new Date(now).toISOString();
  return (
    iso.slice(0, 10) +
    like.charAt(10) +
    iso.slice(11, 19) +
    like.slice(19).replace(/(?<=^\.)\d+/, (digits) => "0".repeat(digits.length))
  );
}
