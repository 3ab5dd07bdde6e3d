import { expect, test } from "@jest/globals";
import { exchange } from "../testing/exchanges.ts";
import { episodeOf } from "./testing/episodes.ts";

const get = (path, got, more = {}) => exchange(`GET ${path}`, { got, ...more });
const idsIn = (items) => items.map(({ id }) => id);
const book = (id, title, genre) => ({ id, title, genre });
const books = [book(1, "Emma", "novel"), book(2, "Dune", "space"), book(3, "Kim", "novel")];
const [emma, dune, kim] = books;

test("a format suffix is no part of a collection's name", () => {
  const send = episodeOf(
    get("/books.json", books),
    ...[1, 2].map((id) => get(`/books/${id}.json`, { id, isbn: `0-${id}` })),
  );
  expect(send("GET /books/3.json").json.id).toBe(3);
  expect(Object.keys(send.snapshot().collections)).toEqual(["books"]);
});

test("a list may have its envelope only when it is paged", () => {
  const page = (number, items) => get(`/books?page=${number}&size=2`, { items, total: 3, page: number });
  const send = episodeOf(
    get("/books", books),
    page(1, [emma, dune]),
    page(2, [kim]),
    exchange("DELETE /books/2", { status: 204 }),
    get("/books/1", emma),
  );
  send("DELETE /books/1");
  expect(send("GET /books").json).toEqual([dune, kim]);
  expect(send("GET /books?page=2&size=1").json).toEqual({ items: [kim], total: 2, page: 2 });
});

test("a list takes the sorting and the filters that another list showed, where it has the member", () => {
  const films = [book(7, "Up", "family"), book(8, "Alien", "space")];
  const send = episodeOf(
    get("/books", books),
    get("/books?dir=desc&sort=title", [kim, emma, dune]),
    get("/books?genre=novel", [emma, kim]),
    get("/films", films),
    get("/shelves", [{ id: 1, room: "hall" }]),
  );
  expect(idsIn(send("GET /films?sort=id&dir=desc").json)).toEqual([8, 7]);
  expect(idsIn(send("GET /films?genre=space").json)).toEqual([8]);
  expect([send("GET /shelves?genre=space").status, send("GET /films?dir=desc").status]).toEqual([501, 501]);
});

test("a filter on an embedded status lifts the default, and a `to` in a member's name is no bound", () => {
  const task = (id, owner, name) => ({
    id,
    assigned_to: { id: owner },
    status: { name, is_closed: name === "closed" },
  });
  const tasks = [task(1, 5, "new"), task(2, 6, "closed"), task(3, 6, "doing"), task(4, 7, "new")];
  const list = (query, ...ids) =>
    get(
      `/tasks${query}`,
      ids.map((id) => tasks[id - 1]),
    );
  const send = episodeOf(list("", 1, 3, 4), list("?status=closed", 2), list("?assigned_to_id=5", 1));
  expect(idsIn(send("GET /tasks?assigned_to_id=6").json)).toEqual([3]);
});

test("a read that leaves out the parent does not hide which member holds it", () => {
  const queue = (host, name) => ({ host, name, size: name.length });
  const all = [queue("shop", "mail"), queue("shop", "jobs"), queue("blog", "mail"), queue("blog", "pings")];
  const send = episodeOf(
    get("/queues", all),
    ...["shop", "blog"].map((name) =>
      get(
        `/queues/${name}`,
        all.filter(({ host }) => host === name),
      ),
    ),
    get("/queues/shop?columns=name", [{ name: "mail" }, { name: "jobs" }]),
    ...all.slice(0, 3).map((each) => get(`/queues/${each.host}/${each.name}`, each)),
  );
  expect(send("GET /queues/blog/pings").json).toEqual(all[3]);
});

test("a header that decides the answer is an input like any other", () => {
  const asking = (accept) => ({ request_headers: { accept } });
  const send = episodeOf(
    get("/books", books),
    get("/books/1", emma, asking("application/json")),
    get("/books/1", { ...emma, kind: "book" }, asking("application/vnd.v2+json")),
  );
  expect(send("GET /books/2", undefined, { accept: "application/json" }).json).toMatchObject(dune);
  expect(send("GET /books/2", undefined, { accept: "text/csv" }).status).toBe(501);
});

test("an item may be read from a map of items by key", () => {
  const send = episodeOf(get("/books", { 1: emma, 2: dune, 3: kim }), get("/books/1", emma), get("/books/2", dune));
  expect(send("GET /books/3").json).toEqual(kim);
});

test("an update wraps a sent value as the create does", () => {
  const post = (id, raw, pinned = false) => ({ id, title: { raw, locked: false }, pinned });
  const send = episodeOf(
    get("/posts", [post(1, "First"), post(2, "Second")]),
    exchange("POST /posts", { sent: { title: "Third" }, got: post(3, "Third"), status: 201 }),
    exchange("PATCH /posts/1", { sent: { pinned: true }, got: post(1, "First", true) }),
  );
  expect(send("PATCH /posts/2", { title: "Other" }).json).toEqual(post(2, "Other"));
});

test("a parent whose items have keys of another name is not taken to be empty", () => {
  const send = episodeOf(
    get("/sets/1/rows", books),
    get("/sets/1/rows/1", emma),
    get("/sets/1/rows/2", dune),
    get("/sets/2/rows", [{ sku: "a1" }]),
  );
  expect(send("GET /sets/2/rows/a1").status).toBe(501);
});

test("each table has the key, and the kind of key, that it was seen with", () => {
  const land = (code) => ({ code, label: `Land of ${code}` });
  const tag = (id) => ({ id: `${id}f9c2e7a41b0d35c`, colour: `c${id}` });
  const table = (name, rows, made, key) => [
    get(`/sets/${name}/rows`, rows),
    ...rows.slice(0, 2).map((row) => get(`/sets/${name}/rows/${row[key]}`, row)),
    exchange(`POST /sets/${name}/rows`, { sent: { ...made, id: undefined }, got: made }),
  ];
  const send = episodeOf(
    ...table(1, books, book(4, "Ruth", "novel"), "id"),
    ...table(2, ["fr", "de", "it"].map(land), land("es"), "code"),
    ...table(3, [1, 2].map(tag), tag(3), "id"),
  );
  expect(send("GET /sets/2/rows/it").json).toEqual(land("it"));
  expect(send("POST /sets/2/rows", land("pt")).json).toEqual(land("pt"));
  expect(send("GET /sets/2/rows/pt").json).toEqual(land("pt"));
  expect(send("POST /sets/1/rows", { title: "Maud", genre: "verse" }).json.id).toBe(4);
});

test("entities that were created as an array are not in the start state", () => {
  const more = [book(4, "Ruth", "novel"), book(5, "Maud", "verse")];
  const send = episodeOf(
    get("/books?limit=9", books),
    exchange("POST /books", { sent: more.map(({ title, genre }) => ({ title, genre })), got: more }),
    get("/books", [...books, ...more]),
  );
  expect(send.snapshot().collections).toEqual({ books });
});

test("a list may be in the order of a key of two parts", () => {
  const rule = (host, name) => ({ host, name });
  const rules = [rule("blog", "x"), rule("shop", "a"), rule("shop", "x"), rule("wiki", "a")];
  const send = episodeOf(
    get("/rules", rules),
    ...rules.map((each) => get(`/rules/${each.host}/${each.name}`, each)),
    exchange("PUT /rules/shop/c", { sent: {}, got: rule("shop", "c"), status: 201 }),
  );
  send("PUT /rules/shop/b", {});
  expect(send("GET /rules").json).toEqual(rules.toSpliced(2, 0, rule("shop", "b")));
});

test("a sort is trusted though the app breaks its ties otherwise", () => {
  const send = episodeOf(get("/books", books), get("/books?sort=genre", [kim, emma, dune]));
  expect(idsIn(send("GET /books?sort=title").json)).toEqual([2, 1, 3]);
});

test("an input that is not understood does not discredit the paging that it came with", () => {
  const send = episodeOf(get("/books", books), get("/books?limit=9&mine=1", [emma, kim]));
  expect([send("GET /books?limit=1").json, send("GET /books?limit=1&mine=1").status]).toEqual([[emma], 501]);
});
