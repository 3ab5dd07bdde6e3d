import type { Exchange } from "../capture/exchange.ts";
import { singular, snakeCase } from "../routes/words.ts";

const TOKEN = /[\w-]+/g;
const ID_NAME = /(?:^|_)(?:ids?|uids?|uuids?|pk|key|number)$/;
/** Too long and too mixed to be a word or a count, so it means the same wherever it stands. */
const GENERATED = /^(?=.*\d)(?=.*[A-Za-z])[\w-]{10,}$/;

export const looksGenerated = (text: string): boolean => GENERATED.test(text);

export const isIdName = (name: string): boolean => ID_NAME.test(snakeCase(name));

/** What kind of thing a name stands for: `postId`, `post_ids` and `posts` all give `post`. A bare `id` gives none. */
export const nounOf = (name: string): string =>
  singular(snakeCase(name).replace(ID_NAME, "")).split("_").at(-1) as string;

/** Says whether a generated value appears in the exchanges. They are read only once that is asked. */
export function generatedIn(exchanges: readonly Exchange[]): (token: string) => boolean {
  let tokens: Set<string> | undefined;
  function* all(): Generator<string> {
    for (const { path, query, request_body, response_body } of exchanges) {
      for (const [token] of `${path} ${query} ${request_body} ${response_body}`.matchAll(TOKEN)) {
        if (looksGenerated(token)) yield token;
      }
    }
  }
  return (token) => {
    tokens ??= new Set(all());
    return tokens.has(token);
  };
}

/** Pairs the ids that the app minted with those that the environment minted for the same things. */
export interface IdMap {
  /** Pairs the two, unless either has a partner already. A short id, such as 7, holds for its noun alone. */
  pair(noun: string, real: string, ours: string): boolean;
  partnerOf(noun: string, real: string): string | undefined;
  /** A path, a query or a body with our ids. The word before an id says what it names; failing that, the noun. */
  translate(text: string, noun: string): string;
}

export function createIdMap(): IdMap {
  const partners = new Map<string, string>();
  const paired = { real: new Set<string>(), ours: new Set<string>() };
  const slot = (noun: string, id: string): string => (looksGenerated(id) ? id : `${noun} ${id}`);
  const partnerOf = (noun: string, real: string): string | undefined => partners.get(slot(noun, real));
  return {
    partnerOf,
    pair(noun, real, ours) {
      // An app may give a counted id out again after a delete, but never a generated one.
      if (looksGenerated(real) && (paired.real.has(real) || paired.ours.has(ours))) return false;
      partners.set(slot(noun, real), ours);
      paired.real.add(real);
      paired.ours.add(ours);
      return true;
    },
    translate(text, noun) {
      if (partners.size === 0) return text;
      let word = "";
      return text.replace(TOKEN, (token) => {
        if (paired.real.has(token)) return partnerOf(nounOf(word) || noun, token) ?? token;
        if (!/^\d/.test(token)) word = token;
        return token;
      });
    },
  };
}
