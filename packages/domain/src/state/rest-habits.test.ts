import { expect, test } from "@jest/globals";
import { exchange } from "../testing/exchanges.ts";
import { episodeOf } from "./testing/episodes.ts";

const get = (path, got, more = {}) => exchange(`GET ${path}`, { got, ...more });
const team = (id, users = []) => ({ id, title: `Team ${id}`, users });
const book = (id, more = {}) => ({ id, title: `Book ${id}`, ...more });

test("a media type may bring a list's envelope, with an object for the next page", () => {
  const [books, accept] = [[1, 2, 3, 4, 5].map((id) => book(id)), "application/paged+json"];
  const page = (offset, limit, next) =>
    get(
      `/books?offset=${offset}&limit=${limit}`,
      { items: books.slice(offset, offset + limit), next },
      { request_headers: { accept } },
    );
  const send = episodeOf(
    get("/books", books),
    get("/books?limit=3", books.slice(0, 3)),
    page(0, 2, { offset: 2 }),
    page(2, 2, { offset: 4 }),
    page(4, 2, null),
  );
  const paged = (query) => send(`GET /books?${query}`, undefined, { accept }).json;
  expect(send("GET /books?limit=1").json).toEqual([book(1)]);
  expect(paged("offset=2&limit=1")).toEqual({ items: [book(3)], next: { offset: 3 } });
  expect(paged("offset=4&limit=3")).toEqual({ items: [book(5)], next: null });
});

test("a plain read outranks one that asked to include more", () => {
  const [plain, full] = [(id) => book(id, { loans: [] }), (id) => book(id, { loans: ["returned"] })];
  const send = episodeOf(
    get("/books?include_returned=1", [1, 2, 3].map(full)),
    get("/books", [1, 2, 3].map(plain)),
    ...[1, 2].map((id) => get(`/books/${id}`, plain(id))),
  );
  expect(send("GET /books/3").json).toEqual(plain(3));
});

test("a POST to an item's own address that was refused for a duplicate is no upsert", () => {
  const send = episodeOf(
    get("/books", [book(1), book(2)]),
    get("/books/1", book(1)),
    ...[7, 8].map((id) => exchange(`POST /books/${id}`, { got: book(id), status: 201 })),
    exchange("POST /books/1", { got: { error: "Book 1 exists" }, status: 409 }),
  );
  expect(send("POST /books/2")).toMatchObject({ status: 409, json: { error: "Book 2 exists" } });
  expect(send("POST /books/9").status).toBe(201);
});

test("a bare 201 creates, though the item was changed before it was read", () => {
  const site = (name, note) => ({ name, note });
  const send = episodeOf(
    get("/sites", [site("oak", "a"), site("elm", "b")]),
    ...["ash", "fir"].flatMap((name) => [
      exchange("POST /sites", { sent: site(name, "new"), status: 201, response_body: "" }),
      exchange(`PUT /sites/${name}`, { sent: { note: "old" }, status: 204, response_body: "" }),
      get(`/sites/${name}`, site(name, "old")),
    ]),
    exchange("POST /sites", { sent: { name: "oak" }, got: { error: "Duplicate: oak" }, status: 400 }),
  );
  expect(send("POST /sites", { name: "yew" }).status).toBe(201);
  expect(send("POST /sites", site("elm", "c"))).toMatchObject({ status: 400, json: { error: "Duplicate: elm" } });
});

test("an action adds items to an array, or takes them out", () => {
  const send = episodeOf(
    get("/users", [{ name: "ann" }, { name: "bo" }]),
    get("/teams", [team(1, ["ann"]), team(2, ["ann", "bo"]), team(3, ["cy"])]),
    get("/teams/1", team(1, ["ann"])),
    exchange("POST /teams/1/users", { sent: { users: ["bo"] }, got: team(1, ["ann", "bo"]) }),
    exchange("DELETE /teams/2/users", { sent: { users: ["ann"] }, got: team(2, ["bo"]) }),
  );
  expect(send("POST /teams/3/users", { users: ["ann", "cy"] }).json).toEqual(team(3, ["cy", "ann"]));
  send("DELETE /teams/3/users", { users: ["cy"] });
  expect(send("GET /teams/3").json).toEqual(team(3, ["ann"]));
});

test("a switch may set an array of states", () => {
  const user = (id, admin) => ({ id, admin, roles: admin ? ["reader", "editor"] : ["reader"] });
  const send = episodeOf(
    get("/users", [user(1, false), user(2, false), user(3, false)]),
    ...[1, 2].map((id) => exchange(`PATCH /users/${id}`, { sent: { admin: true }, got: user(id, true) })),
  );
  expect(send("PATCH /users/3", { admin: true }).json).toEqual(user(3, true));
});

test("a serial id keeps its prefix, and a number far from the recording's time is no clock", () => {
  const ticket = (number, title) => ({ id: `T-${number}`, title, limit: 2_000_000_000 });
  const made = { status: 201, started_at: Date.UTC(2024, 0) };
  const send = episodeOf(
    get("/tickets", [ticket(8, "Leak")]),
    exchange("POST /tickets", { sent: { title: "Door" }, got: ticket(9, "Door"), ...made }),
    exchange("POST /tickets", { sent: { title: "Roof" }, got: ticket(10, "Roof"), ...made }),
  );
  const answers = ["Lamp", "Gate"].map((title) => send("POST /tickets", { title }).json);
  expect(answers).toEqual([ticket(9, "Lamp"), ticket(10, "Gate")]);
});

test("an array in the caller's own record is no list of keys", () => {
  const user = (id) => ({ id, roles: ["reader"] });
  const send = episodeOf(get("/users", [user(1), user(2)]), get("/users/1", user(1)), get("/user", user(1)));
  expect(send.snapshot().collections.users).toEqual([user(1), user(2)]);
});

test("routes of keys alone hold a collection at each depth, and a POST to the box puts an item in it", () => {
  const note = (id, text) => ({ id, text });
  const send = episodeOf(
    ...[1, 2, 3].flatMap((box) => [get(`/${box}`, { box, size: 9 }), get(`/${box}/1${box}`, note(10 + box, "Old"))]),
    exchange("POST /1", { sent: { text: "Sow" }, got: note(14, "Sow"), status: 201 }),
    get("/1/14", note(14, "Sow")),
  );
  const { id } = send("POST /2", { text: "Reap" }).json;
  expect(send(`GET /2/${id}`).json).toEqual(note(id, "Reap"));
  expect(send("GET /2").json).toEqual({ box: 2, size: 9 });
});
