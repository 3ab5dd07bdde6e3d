import type { Span } from "./search.ts";

export interface Match extends Span {
  readonly needle: string;
}

export interface Needles {
  add(needle: string): void;
  find(text: string): Match[];
}

/**
 * A needle of `gram + stride - 1` characters or more must cover one of the grams sampled at every `stride`
 * characters. So long needles let the search skip most of a text, and the rare short ones get tiers of their own.
 */
const TIERS = [
  { gram: 4, stride: 16 },
  { gram: 4, stride: 7 },
  { gram: 4, stride: 3 },
  { gram: 1, stride: 1 },
];
const SLOT_BITS = 18;
/** The search resumes after a longer match, or a repetitive needle would match again at every step. */
const LONG_NEEDLE = 256;

function slotOf(text: string, at: number, gram: number): number {
  if (gram === 1) return text.charCodeAt(at);
  const packed =
    text.charCodeAt(at) ^
    (text.charCodeAt(at + 1) << 8) ^
    (text.charCodeAt(at + 2) << 16) ^
    (text.charCodeAt(at + 3) << 24);
  return Math.imul(packed, 0x9e3779b1) >>> (32 - SLOT_BITS);
}

function createTier(gram: number, stride: number): Needles {
  const headLength = gram + stride - 1;
  // For each gram, one bit for each offset at which a needle has it.
  const offsets = new Uint16Array(2 ** SLOT_BITS);
  // Needles with one head, as all JWTs have, differ in few lengths, so a hit costs few lookups.
  const lengthsByHead = new Map<string, number[]>();
  const needles = new Set<string>();
  // Looking a long needle up costs its whole length, so its end is compared first.
  const longTails = new Set<string>();
  return {
    add(needle) {
      needles.add(needle);
      if (needle.length > LONG_NEEDLE) longTails.add(needle.slice(-headLength));
      const head = needle.slice(0, headLength);
      const lengths = lengthsByHead.get(head) ?? [];
      if (!lengths.includes(needle.length)) lengthsByHead.set(head, [...lengths, needle.length]);
      for (let offset = 0; offset < stride; offset++) {
        const slot = slotOf(needle, offset, gram);
        offsets[slot] = (offsets[slot] as number) | (1 << offset);
      }
    },
    find(text) {
      const matches: Match[] = [];
      for (let at = stride - 1; at + gram <= text.length; at += stride) {
        let bits = offsets[slotOf(text, at, gram)] as number;
        let resume = at;
        for (let start = at; bits !== 0; start--, bits >>= 1) {
          if ((bits & 1) === 0) continue;
          for (const length of lengthsByHead.get(text.slice(start, start + headLength)) ?? []) {
            const end = start + length;
            if (end > text.length || (length > LONG_NEEDLE && !longTails.has(text.slice(end - headLength, end))))
              continue;
            const needle = text.slice(start, end);
            if (!needles.has(needle)) continue;
            matches.push({ start, end, needle });
            if (length > LONG_NEEDLE) resume = Math.max(resume, end - 1);
          }
        }
        at = resume;
      }
      return matches;
    },
  };
}

/** Finds any of many strings, in a time that follows the text's length and not their number. */
export function createNeedles(): Needles {
  const tiers = new Map<object, Needles>();
  return {
    add(needle) {
      const size = TIERS.find(({ gram, stride }) => needle.length >= gram + stride - 1);
      if (!size) return;
      const tier = tiers.get(size) ?? createTier(size.gram, size.stride);
      tiers.set(size, tier);
      tier.add(needle);
    },
    find(text) {
      let matches: Match[] = [];
      for (const tier of tiers.values()) {
        const found = tier.find(text);
        if (found.length > 0) matches = matches.concat(found);
      }
      return matches;
    },
  };
}
