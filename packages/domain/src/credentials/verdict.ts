import { isAccessRoute, type NameRole, wordsOf } from "./names.ts";
import { isDescription, isDistinctive, isStandIn, isUuid, looksRandom } from "./values.ts";

/**
 * - `credential`: remove it.
 * - `suspect`: remove it, unless the recording shows it to be an id.
 * - `innocent`: remove it only if some other place shows it to be a credential.
 * - `user`: a user's name, which is never removed from ordinary places even if it is a password too.
 */
export type Verdict = "credential" | "suspect" | "innocent" | "user";

export interface Sighting {
  readonly name: string;
  readonly value: string;
  readonly verdict: Verdict;
}

export interface Setting {
  /** The client sent the text. Only answers hold schemas, translations and validation errors. */
  readonly sent: boolean;
  readonly path: string;
}

/** A `parameter` is part of a URL, a form or a header; a `member` is part of a document. */
export type Place = "parameter" | "member";

function judgeAmbiguous(name: string, value: string, place: Place, setting: Setting): Verdict {
  const words = wordsOf(name);
  const isOneTimeCode = setting.sent && words === "code" && /\d/.test(value) && value.length >= 4;
  if (!isOneTimeCode && !looksRandom(value)) return "innocent";
  if (isAccessRoute(setting.path)) return "credential";
  if (place === "member" || !looksRandom(value)) return "innocent";
  if (/(?:sig|signature|hmac|crumb)$/.test(words)) return "credential";
  return isUuid(value) && !/^(?:x_.*|code)$/.test(words) ? "innocent" : "suspect";
}

/** Judges a value by the role of its name. */
export function verdictOn(role: NameRole, name: string, value: string, place: Place, setting: Setting): Verdict {
  if (isStandIn(value)) return "innocent";
  switch (role) {
    case "secret":
      return (setting.sent && !/^(?:pass|pin|pwd)$/.test(name)) || !isDescription(value) ? "credential" : "innocent";
    case "token": {
      const isOdd = isDistinctive(value) || (value.length >= 8 && (place === "parameter" || /\d/.test(value)));
      return isOdd && !isDescription(value) ? "credential" : "innocent";
    }
    case "related":
      return looksRandom(value) && !isDescription(value) ? "credential" : "innocent";
    case "ambiguous":
      return judgeAmbiguous(name, value, place, setting);
    default:
      return "innocent";
  }
}
