import { grouped } from "../lists/lists.ts";
import { isJsonArray, isJsonObject, type Json, type JsonObject } from "./json.ts";
import { stringifyJson } from "./json-text.ts";

type Step = string | number;

/** A value small enough to stay whole, and where it stands in the document. */
interface Piece {
  readonly path: readonly Step[];
  readonly value: Json;
  readonly size: number;
}

export interface Page {
  /** A JSON pointer to the first value on the page. */
  readonly startsAt: string;
  readonly content: JsonObject;
}

/** About 20,000 tokens, even of ids and numbers, which take a token for every two characters. */
export const PAGE_CHARACTERS = 40_000;

/** JSON can take six characters to write one. */
const WORST_ESCAPE = 6;

function* piecesOf(value: Json, path: readonly Step[], largest: number): Generator<Piece> {
  const size = stringifyJson(value).length;
  if (size > largest && isJsonArray(value)) {
    for (const [index, item] of value.entries()) yield* piecesOf(item, [...path, index], largest);
  } else if (size > largest && isJsonObject(value)) {
    for (const [key, item] of Object.entries(value))
      if (item !== undefined) yield* piecesOf(item, [...path, key], largest);
  } else if (size > largest && typeof value === "string") {
    const step = Math.floor(largest / WORST_ESCAPE) - 1;
    for (let start = 0; start < value.length; start += step)
      yield* piecesOf(value.slice(start, start + step), path, largest);
  } else {
    yield { path, value, size };
  }
}

/** The piece, and the keys and brackets that it does not share with the piece before it. */
function costOf(piece: Piece, previous: Piece | undefined): number {
  const firstNew = piece.path.findIndex((step, depth) => step !== previous?.path[depth]);
  const opened = firstNew < 0 ? [] : piece.path.slice(firstNew);
  const keys = opened.reduce<number>(
    (sum, step) => sum + (typeof step === "string" ? JSON.stringify(step).length + 1 : 0),
    0,
  );
  return piece.size + keys + 2 * opened.length;
}

function assemble(pieces: readonly Piece[], depth: number): Json {
  const [first] = pieces;
  if (first?.path.length === depth)
    return pieces.length === 1 ? first.value : pieces.map((piece) => piece.value).join("");
  const byStep = grouped(pieces, (piece) => piece.path[depth]);
  const members = [...byStep].map(([step, group]) => [step, assemble(group, depth + 1)] as const);
  return typeof first?.path[depth] === "number" ? members.map(([, value]) => value) : Object.fromEntries(members);
}

const pointerTo = (path: readonly Step[]): string =>
  path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** Cuts a document, in its own order, into pages of about `room` characters that keep its shape. */
export function pagesOf(document: JsonObject, room: number): Page[] {
  const pages: Piece[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const piece of piecesOf(document, [], room / 2)) {
    const current = pages.at(-1);
    used += costOf(piece, current?.at(-1));
    if (current && used <= room) {
      current.push(piece);
    } else {
      pages.push([piece]);
      used = costOf(piece, undefined);
    }
  }
  return pages.map((pieces) => ({
    startsAt: pointerTo(pieces[0]?.path ?? []),
    content: assemble(pieces, 0) as JsonObject,
  }));
}
