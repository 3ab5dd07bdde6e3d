import { createHash } from "node:crypto";
import { GENRES, WORDS } from "./library.ts";

export type Call = [line: string, body?: object];

const book = (title, genre, pages) => ({ title, genre, pages, lent: false });

/** What the browser does while it is recorded: each feature a time or two, and a look after each write. */
export const TOUR: Call[] = [
  ["GET /settings"],
  ["GET /books"],
  ["GET /reviews"],
  ["GET /books/2"],
  ["GET /books/7"],
  ["GET /books/99"],
  ["GET /reviews/3"],
  ["GET /reviews/99"],
  ["GET /books?genre=poetry"],
  ["GET /books?genre=travel"],
  ["GET /books?lent=true"],
  ["GET /books?q=lantern"],
  ["GET /books?pages_gte=237"],
  ["GET /books?_page=1&_limit=5"],
  ["GET /books?_page=2&_limit=5"],
  ["GET /books?_sort=pages&_order=desc"],
  ["GET /books?_sort=title&_order=asc"],
  ["GET /books/1/reviews"],
  ["GET /books/6/reviews"],
  ["GET /books/99/reviews"],
  ["GET /reviews?stars=4"],
  ["GET /reviews?bookId=2"],
  ["POST /books", book("Winter Ferry", "travel", 212)],
  ["POST /books", book("Salt Roads", "history", 340)],
  ["GET /books/13"],
  ["PATCH /books/13", { lent: true }],
  ["PATCH /books/4", { pages: 90, genre: "travel" }],
  ["PATCH /books/99", { lent: true }],
  ["GET /books/4"],
  ["PUT /books/5", { title: "Second Edition", genre: "poetry", pages: 77 }],
  ["PUT /books/99", book("Nowhere", "poetry", 1)],
  ["GET /books/5"],
  ["DELETE /books/14"],
  ["GET /books/14"],
  ["DELETE /books/99"],
  ["POST /books", book("Night Market", "poetry", 64)],
  ["GET /books"],
  ["POST /reviews", { bookId: 13, stars: 5, text: "A fine crossing" }],
  ["POST /reviews", { bookId: 2, stars: 2, text: "Too long" }],
  ["GET /books/13/reviews"],
  ["PATCH /reviews/16", { stars: 4 }],
  ["PATCH /reviews/99", { stars: 1 }],
  ["GET /reviews/16"],
  ["DELETE /reviews/17"],
  ["GET /reviews/17"],
  ["DELETE /reviews/99"],
  ["POST /reviews", { bookId: 3, stars: 3, text: "Fair" }],
  ["GET /reviews"],
  ["DELETE /books/1"],
  ["GET /books/1/reviews"],
  ["GET /reviews"],
  ["GET /books"],
  ["PATCH /settings", { loanDays: 14 }],
  ["GET /settings"],
];

/** The tour's features with other values, in any order. The same seed gives the same calls. */
export function* seededCalls(seed: number, count: number): Generator<Call> {
  let draws = 0;
  const below = (limit) => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() % limit;
  const oneOf = (items) => items[below(items.length)];
  // Some of these ids were never made, and some are deleted on the way.
  const [bookId, reviewId] = [() => 1 + below(15), () => 1 + below(18)];
  const newBook = () => book(`${oneOf(WORDS)} ${oneOf(WORDS)} ${below(1000)}`, oneOf(GENRES), 20 + below(600));
  const makers = [
    () => ["GET /books"],
    () => ["GET /reviews"],
    () => ["GET /settings"],
    () => [`GET /books/${bookId()}`],
    () => [`GET /reviews/${reviewId()}`],
    () => [`GET /books/${bookId()}/reviews`],
    () => [`GET /books?genre=${oneOf(GENRES)}&lent=${oneOf([true, false])}`],
    () => [`GET /books?q=${oneOf(WORDS).toLowerCase()}`],
    () => [`GET /books?pages_gte=${below(600)}`],
    () => [`GET /books?_page=${1 + below(4)}&_limit=${2 + below(5)}`],
    () => [`GET /books?_sort=${oneOf(["pages", "title"])}&_order=${oneOf(["asc", "desc"])}`],
    () => [`GET /reviews?stars=${1 + below(5)}`],
    () => [`GET /reviews?bookId=${bookId()}`],
    () => ["POST /books", newBook()],
    () => [`PATCH /books/${bookId()}`, oneOf([{ lent: true }, { pages: below(600) }, { genre: oneOf(GENRES) }])],
    () => [`PUT /books/${bookId()}`, newBook()],
    // Any DELETE makes json-server sweep up reviews of missing books. The tour shows no such review, so none is made.
    () => [`DELETE /books/${6 + below(10)}`],
    () => ["POST /reviews", { bookId: 1 + below(5), stars: 1 + below(5), text: oneOf(WORDS) }],
    () => [`PATCH /reviews/${reviewId()}`, { stars: 1 + below(5) }],
    () => [`DELETE /reviews/${reviewId()}`],
    () => ["PATCH /settings", { loanDays: 1 + below(60) }],
  ];
  for (let made = 0; made < count; made++) yield oneOf(makers)();
}
