import { expect, test } from "@jest/globals";
import { exchange } from "../testing/exchanges.ts";
import { episodeOf } from "./testing/episodes.ts";

const get = (path, got, status = 200) => exchange(`GET ${path}`, { got, status });
const write = (request, sent, got, status = 200) => exchange(request, { sent, got, status });
const idsOf = ({ json }) => json.map(({ id }) => id);

const book = (id, title, pages) => ({ id, title, pages });
const [emma, dune, kim] = [book(1, "Emma", 470), book(2, "Dune", 610), book(3, "Kim", 330)];
const shelf = [get("/books", [emma, dune, kim]), get("/books/1", emma), get("/books/9", { error: "No book" }, 404)];

test("the start state has the recording's own writes undone", () => {
  const send = episodeOf(
    ...shelf,
    write("PATCH /books/2", { pages: 1 }, { ...dune, pages: 1 }),
    write("DELETE /books/3", undefined, {}),
    write("POST /books", { title: "Ruth", pages: 5 }, book(4, "Ruth", 5), 201),
  );
  expect(send.snapshot().collections).toEqual({ books: [emma, dune, kim] });
});

test("sorting and ranges are learned from one example, and work for other values", () => {
  const send = episodeOf(
    ...shelf,
    get("/books?sort=-pages", [dune, emma, kim]),
    get("/books?pages_gte=400", [emma, dune]),
  );
  expect([idsOf(send("GET /books?sort=title")), idsOf(send("GET /books?pages_gte=500"))]).toEqual([[2, 1, 3], [2]]);
});

test("a filter is known by what it selects, whatever it is called", () => {
  expect(idsOf(episodeOf(...shelf, get("/books?w=Dune", [dune]))("GET /books?w=Kim"))).toEqual([3]);
});

test("a list shows the members that are asked for", () => {
  const send = episodeOf(
    ...shelf,
    get(
      "/books?fields=id,title",
      [emma, dune, kim].map(({ id, title }) => ({ id, title })),
    ),
  );
  expect(send("GET /books?fields=pages").json).toEqual([{ pages: 470 }, { pages: 610 }, { pages: 330 }]);
});

test("a cursor leads through every item", () => {
  const send = episodeOf(
    get("/books?limit=2", { books: [emma, dune], next_token: "Zm9v" }),
    get("/books?limit=2&token=Zm9v", { books: [kim] }),
  );
  const first = send("GET /books?limit=1").json;
  const second = send(`GET /books?limit=1&token=${first.next_token}`).json;
  expect([first.books, second.books, send(`GET /books?limit=1&token=${second.next_token}`).json]).toEqual([
    [emma],
    [dune],
    { books: [kim] },
  ]);
});

test("a count follows writes", () => {
  const send = episodeOf(...shelf, get("/books/count", { count: 3 }), write("DELETE /books/3", undefined, {}));
  send("DELETE /books/1");
  send("DELETE /books/2");
  expect(send("GET /books/count").json).toEqual({ count: 1 });
});

test("an entity has several keys", () => {
  const send = episodeOf(
    ...shelf,
    get("/books/by-title?title=Emma", emma),
    write("PATCH /books/1", { pages: 2 }, { ...emma, pages: 2 }),
  );
  send("PATCH /books/3", { title: "Kipps" });
  expect([send("GET /books/by-title?title=Kipps").json.id, send("GET /books/by-title?title=Kim").status]).toEqual([
    3, 404,
  ]);
});

test("PUT replaces where the app did, and a duplicate or a lack is refused as the app did", () => {
  const send = episodeOf(
    ...shelf,
    write("PUT /books/1", { title: "Emma II" }, { id: 1, title: "Emma II" }),
    write("POST /books", { title: "Ruth" }, { id: 4, title: "Ruth" }, 201),
    write("POST /books", { title: "Ruth" }, { error: "Ruth is taken" }, 409),
    write("POST /books", { pages: 1 }, { error: "title is required" }, 422),
  );
  expect(send("PUT /books/2", { title: "Dune II" }).json).toEqual({ id: 2, title: "Dune II" });
  expect(send("POST /books", { title: "Kim" })).toMatchObject({ status: 409, json: { error: "Kim is taken" } });
  expect(send("POST /books", { pages: 8 }).status).toBe(422);
});

test("a soft delete marks the item and takes it off the list, and an action undoes that", () => {
  const [one, two] = [emma, dune].map((each) => ({ ...each, state: "active" }));
  const send = episodeOf(
    get("/books", [one, two]),
    write("DELETE /books/1", undefined, {}),
    get("/books/1", { ...one, state: "deleted" }),
    get("/books", [two]),
    write("POST /books/1/restore", undefined, {}),
    get("/books/1", one),
  );
  send("DELETE /books/2");
  expect([send("GET /books/2").json.state, idsOf(send("GET /books"))]).toEqual(["deleted", [1]]);
  send("POST /books/2/restore");
  expect(idsOf(send("GET /books"))).toEqual([1, 2]);
});

test("children are listed under their parent, numbered within it, and not found without it", () => {
  const page = (id, number, text) => ({ id, number, text });
  const send = episodeOf(
    ...shelf,
    get("/books/1/notes", [page(10, 1, "a"), page(11, 2, "b")]),
    get("/books/2/notes", [page(12, 1, "c")]),
    get("/books/1/notes/2", page(11, 2, "b")),
    write("POST /books/1/notes", { text: "d" }, page(13, 3, "d"), 201),
  );
  expect(send("POST /books/2/notes", { text: "e" }).json).toEqual(page(13, 2, "e"));
  expect([idsOf(send("GET /books/1/notes")), idsOf(send("GET /books/2/notes"))]).toEqual([
    [10, 11],
    [12, 13],
  ]);
  expect([send("GET /books/3/notes").status, send("POST /books/8/notes", { text: "f" }).status]).toEqual([501, 404]);
});

test("a new parent has no children yet, and a new child says nothing of the parent with its number", () => {
  const note = (id, text) => ({ id, text });
  const send = episodeOf(
    ...shelf,
    get("/books/1/notes", [note(1, "a")]),
    write("POST /books/1/notes", { text: "b" }, note(2, "b"), 201),
    write("POST /books", { title: "Ruth" }, { id: 4, title: "Ruth" }, 201),
  );
  send("POST /books/1/notes", { text: "c" });
  send("POST /books", { title: "Nana" });
  expect([send("GET /books/4/notes").json, send("GET /books/2/notes").basis]).toEqual([[], "unobserved"]);
});

test("an app that does not look at the parent lists nothing under a missing one", () => {
  const reviews = [1, 2].map((id) => ({ id: id + 20, bookId: id, text: `review ${id}` }));
  const send = episodeOf(
    ...shelf,
    get("/reviews", reviews),
    get("/books/1/reviews", [reviews[0]]),
    get("/books/9/reviews", []),
  );
  expect([send("GET /books/2/reviews").json, send("GET /books/8/reviews").json]).toEqual([[reviews[1]], []]);
});

test("children go with their parent where the recording shows that they do", () => {
  const reviews = [1, 2, 3].map((id) => ({ id: id + 20, bookId: id, text: `review ${id}` }));
  const send = episodeOf(
    ...shelf,
    get("/reviews", reviews),
    write("DELETE /books/1", undefined, {}),
    get("/reviews", reviews.slice(1)),
  );
  send("DELETE /books/3");
  expect(idsOf(send("GET /reviews"))).toEqual([21, 22]);
});

test("an app that gives out the highest id again does so after a cascade too", () => {
  const review = (id, bookId) => ({ id, bookId, text: "Good" });
  const reviews = [1, 2, 3].map((id) => review(id, id));
  const post = write("POST /reviews", { bookId: 2, text: "Good" }, review(4, 2), 201);
  const send = episodeOf(
    ...shelf,
    get("/reviews", reviews),
    write("DELETE /books/1", undefined, {}),
    get("/reviews", reviews.slice(1)),
    post,
    write("DELETE /reviews/4", undefined, {}),
    post,
  );
  send("DELETE /books/3");
  expect(send("POST /reviews", { bookId: 1, text: "Fair" }).json.id).toBe(3);
});

test("a create embeds the entity that it names, and derives members from what was sent", () => {
  const loan = (id, reader, lent) => ({ id, reader, slug: reader.toLowerCase().replace(" ", "-"), book: lent });
  const send = episodeOf(
    ...shelf,
    get("/loans", []),
    write("POST /loans", { reader: "Ann Lee", book_id: 1 }, loan(1, "Ann Lee", emma), 201),
    get("/loans", [loan(1, "Ann Lee", emma)]),
  );
  expect(send("POST /loans", { reader: "Bo Wu", book_id: 3 }).json).toEqual(loan(1, "Bo Wu", kim));
  expect(send("POST /loans", { reader: "Cy", book_id: 8 }).basis).toBe("unobserved");
});

test("a pair of keys names an entity that has no id, in whichever list it appears", () => {
  const grant = (space, user, level) => ({ space, user, level });
  const grants = [grant("north", "ann", "read"), grant("south", "ann", "write"), grant("north", "bob", "write")];
  const send = episodeOf(
    get("/api/grants", grants),
    ...grants.slice(0, 3).map((each) => get(`/api/grants/${each.space}/${each.user}`, each)),
    ...["north", "south"].map((space) =>
      get(
        `/api/spaces/${space}/grants`,
        grants.filter((each) => each.space === space),
      ),
    ),
    get("/api/spaces", [{ name: "north" }, { name: "south" }]),
    write("PUT /api/grants/south/bob", { level: "read" }, {}, 201),
    get("/api/grants/south/bob", grant("south", "bob", "read")),
  );
  send("PUT /api/grants/south/cy", { level: "write" });
  expect(send("GET /api/spaces/south/grants").json).toEqual([grants[1], grant("south", "cy", "write")]);
});

test("a versioned secret is stored at any path, and listed by its key", () => {
  const metadata = (version) => ({ version, destroyed: false });
  const wrapped = (data) => ({ renewable: false, data });
  const stored = (key, data, version) => [
    write(`POST /v1/kv/${key}`, { data }, wrapped(metadata(version))),
    get(`/v1/kv/${key}`, wrapped({ data, metadata: metadata(version) })),
  ];
  const send = episodeOf(
    get("/v1/kv?list=true", wrapped({ keys: ["db", "mail"] })),
    ...["db", "mail"].map((key) =>
      get(`/v1/kv/${key}`, wrapped({ data: { host: `${key}.local` }, metadata: metadata(1) })),
    ),
    get("/v1/kv/none", { errors: [] }, 404),
    ...stored("cache", { port: "6379" }, 1),
    ...stored("cache", { size: "large" }, 2),
    get("/v1/kv?list=true", wrapped({ keys: ["cache", "db", "mail"] })),
  );
  expect([
    send("POST /v1/kv/edge", { data: { a: "b" } }).json,
    send("POST /v1/kv/db", { data: { c: "d" } }).json,
  ]).toEqual([1, 2].map((each) => wrapped(metadata(each))));
  expect(["edge", "db"].map((key) => send(`GET /v1/kv/${key}`).json.data.data)).toEqual([{ a: "b" }, { c: "d" }]);
  expect(send("GET /v1/kv?list=true").json.data.keys).toEqual(["db", "edge", "mail"]);
});

test("each table of a database has members of its own", () => {
  const [post, tag] = [
    (id, title) => ({ id, title, draft: true, body: null }),
    (id, label) => ({ id, label, colour: "grey" }),
  ];
  const send = episodeOf(
    get("/tables", { data: [{ name: "posts" }, { name: "tags" }] }),
    get("/tables/posts/rows", { data: [post(1, "One"), post(2, "Two")] }),
    get("/tables/tags/rows", { data: [tag(1, "red")] }),
    get("/tables/posts/rows/1", { data: post(1, "One") }),
    get("/tables/tags/rows/1", { data: tag(1, "red") }),
    write("POST /tables/posts/rows", { title: "Three" }, { data: post(3, "Three") }),
    write("POST /tables/tags/rows", { label: "blue" }, { data: tag(2, "blue") }),
  );
  expect(send("POST /tables/tags/rows", { label: "green" }).json.data).toEqual(tag(2, "green"));
  expect(send("POST /tables/posts/rows", { title: "Four" }).json.data).toEqual(post(3, "Four"));
  expect(send("GET /tables/posts/rows/2").json.data).toEqual(post(2, "Two"));
});

test("a save route of its own creates, and answers with the new id", () => {
  const board = (id, uid, title) => ({ meta: { slug: title.toLowerCase() }, board: { id, uid, title } });
  const [first, made] = [board(1, "a1b2c3d4e5f6g7", "Sales"), board(2, "h8j9k1m2n3p4q5", "Costs")];
  const send = episodeOf(
    get(`/api/boards/uid/${first.board.uid}`, first),
    write(
      "POST /api/boards/db",
      { board: { title: "Costs" }, overwrite: false },
      { id: 2, uid: made.board.uid, status: "success" },
    ),
    get(`/api/boards/uid/${made.board.uid}`, made),
  );
  const { uid } = send("POST /api/boards/db", { board: { title: "Stock" }, overwrite: false }).json;
  expect(send(`GET /api/boards/uid/${uid}`).json).toEqual(board(2, uid, "Stock"));
});

test("a GraphQL query reads what a mutation made", () => {
  const ask = (kind, name, variables) => ({
    operationName: name,
    query: `${kind} ${name} { book { id title pages } }`,
    variables,
  });
  const send = episodeOf(
    write("POST /graphql", ask("query", "ListBooks", {}), { data: { books: [emma, dune] } }),
    write("POST /graphql", ask("query", "GetBook", { id: 1 }), { data: { book: emma } }),
    write("POST /graphql", ask("mutation", "CreateBook", { input: { title: "Kim", pages: 330 } }), {
      data: { createBook: kim },
    }),
  );
  send("POST /graphql", ask("mutation", "CreateBook", { input: { title: "Ruth", pages: 5 } }));
  expect(send("POST /graphql", ask("query", "GetBook", { id: 3 })).json).toEqual({
    data: { book: book(3, "Ruth", 5) },
  });
});

test("a singleton is merged into", () => {
  const send = episodeOf(
    get("/settings", { theme: "light", rows: 10 }),
    write("PATCH /settings", { rows: 20 }, { theme: "light", rows: 20 }),
  );
  send("PATCH /settings", { theme: "dark" });
  expect(send("GET /settings").json).toEqual({ theme: "dark", rows: 10 });
});

test("long integers stay exact", () => {
  const [first, second] = [9007199254740993n, 9007199254740995n].map((id) => ({ id, title: `book ${id % 10n}` }));
  const send = episodeOf(get("/books", [first, second]), get(`/books/${first.id}`, first));
  expect(send(`GET /books/${second.id}`).json).toEqual(second);
});
