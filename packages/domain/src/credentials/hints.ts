import { suggestsCredential } from "./names.ts";

const list = (stems: string): string[] => stems.trim().split(/\s+/);

/** Every telling name holds one of these. */
const NAME_STEMS = list(`pass pwd pw" pw= pw: pw% psk secret token key jwt csrf xsrf bearer credential auth cookie saml
  assertion verifier sess sid pin otp cvv cvc code sig hmac nonce crumb ticket phrase forgery salt`);
/** Every shape holds one of these, or a URL's user. */
const SHAPE_STEMS =
  list(`eyJ -BEGIN $2a$ $2b$ $2x$ $2y$ $argon2 $scrypt $apr1$ $1$ $5$ $6$ $y$ pbkdf2 ghp_ gho_ ghs_ ghu_
  ghr_ github_pat_ glpat- glsa_ xox k_live_ k_test_ whsec_ sk- AIza ya29. AKIA ASIA Bearer %40 hooks. webhooks :AA kty`);
const LINK_STEMS = list("reset magic verify");
const OTHER_STEMS = ["://", ":\\/", "sensitive", " -u"];

const anyOf = (stems: string[]): string => stems.map((stem) => stem.replace(/[$.]/g, "\\$&")).join("|");

const SHAPE = new RegExp(
  String.raw`${anyOf(SHAPE_STEMS)}|:[\\/]{2,6}[^\s/"@]{1,2200}@|(?:${anyOf(LINK_STEMS)}|token)[\w-]{0,9}\\?/[\w-]{20}| -u |(?<=--[a-z-]{0,30})(?:token|key|pass|secret)|[sS]ensitive\\*"\s*:\s*true`,
  "y",
);
const REST_OF_NAME = String.raw`[\w.[\]-]{0,60}`;
/** A name that is given a value, in any notation or layer of escapes, or that labels the value beside it. */
const NAME = new RegExp(
  String.raw`(?=${anyOf(NAME_STEMS)})${REST_OF_NAME}(?:\\*["']?[ +]{0,8}[:=>]| '|%[235]|&quot|\\u00|\\*["'](?:\r?\n|\\[rn]| \w+=|,\s*\\*"[^"\s]{16})|` +
    String.raw`\\*"(?<=(?:name|key|type|field|header|id|setting|path)\\*"\s{0,3}:\s{0,3}\\*"[\w./-]{1,100}\\*"))`,
  "iy",
);
const JSON_KEY = /(?<="([\w.-]{0,60}))([\w.-]{1,60})"\s*:/y;
/** As long as the key material that `isKeyMaterial` knows. */
const LONG_VALUE = /\s{0,3}"[\w+/\\]{43}/y;

/** Six bits of each character: enough to tell digits from letters, and blind to case. */
const roll = (trigram: number, code: number): number => ((trigram << 6) | (code & 31) | ((code & 64) >> 1)) & 0x3ffff;

const STEM_STARTS = new Uint8Array(0x40000);
for (const stem of [...NAME_STEMS, ...SHAPE_STEMS, ...LINK_STEMS, ...OTHER_STEMS]) {
  STEM_STARTS[[0, 1, 2].map((at) => stem.charCodeAt(at)).reduce(roll, 0)] = 1;
}

function hintsAt(text: string, at: number): boolean {
  NAME.lastIndex = SHAPE.lastIndex = JSON_KEY.lastIndex = at;
  if (SHAPE.test(text)) return true;
  if (!NAME.test(text)) return false;
  // Keys such as `author`, `code` and `token_count` are too common to pay for a closer look.
  const key = JSON_KEY.exec(text);
  if (key === null || suggestsCredential(`${key[1]}${key[2]}`)) return true;
  LONG_VALUE.lastIndex = JSON_KEY.lastIndex;
  return LONG_VALUE.test(text);
}

/**
 * A quick test that spares most texts a closer look. It passes all that a name or a shape could give away.
 * The table of stems keeps the regular expressions away from nearly every position.
 */
export function hintsAtCredential(text: string): boolean {
  const [starts, length] = [STEM_STARTS, text.length];
  let trigram = 0;
  for (let at = 0; at < length; at++) {
    trigram = roll(trigram, text.charCodeAt(at));
    if (starts[trigram] === 1 && at >= 2 && hintsAt(text, at - 2)) return true;
  }
  return false;
}
