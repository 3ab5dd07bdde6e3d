import { expect, test } from "@jest/globals";
import { exchange } from "../testing/exchanges.ts";
import { describeState, toolSupport } from "./index.ts";
import { episodeOf, modelling } from "./testing/episodes.ts";
import { tourOf } from "./testing/notes-app.ts";
import { STYLES } from "./testing/styles.ts";

const notes = tourOf(STYLES.plain);
const user = (id, more = {}) => ({ id, name: `user ${id}`, ...more });
const unobserved = { basis: "unobserved", status: 501 };

test("an input that is not understood is never ignored", () => {
  const send = episodeOf(...notes);
  expect(send("GET /notes?colour=red")).toMatchObject({
    ...unobserved,
    json: { message: expect.stringContaining("colour") },
  });
  expect(send("GET /notes?per_page=many")).toMatchObject(unobserved);
  expect(send("GET /notes/4?expand=author")).toMatchObject(unobserved);
  expect(send("POST /notes?dry_run=1", { title: "x" })).toMatchObject(unobserved);
  expect(send.snapshot().changes).toEqual([]);
});

test("an item of a collection that was never listed is neither invented nor denied", () => {
  const send = episodeOf(exchange("GET /users/1", { got: user(1) }), exchange("GET /users/99", { status: 404 }));
  expect(send("GET /users/7")).toMatchObject(unobserved);
});

test("a list that was not seen to its end gives its first page, and no guess at the rest", () => {
  const send = episodeOf(
    exchange("GET /users?limit=2&offset=0", { got: { total: 40, users: [user(1), user(2)] } }),
    exchange("POST /users", { sent: { name: "user 41" }, got: user(41), status: 201 }),
    exchange("GET /users/1", { got: user(1) }),
  );
  send("POST /users", { name: "other" });
  expect(send("GET /users?limit=2&offset=0").json).toEqual({ total: 41, users: [user(1), user(2)] });
  expect([send("GET /users?limit=2&offset=2"), send("GET /users/7")]).toMatchObject([unobserved, unobserved]);
});

test("an item seen only in a list gets what follows from its key, and nothing of another's", () => {
  const whole = (id) => user(id, { url: `/people/${id}`, plan: "free", bio: `Born in 19${id}${id}.` });
  const send = episodeOf(
    exchange("GET /users", { got: [user(1), user(2), user(3)] }),
    ...[1, 2].map((id) => exchange(`GET /users/${id}`, { got: whole(id) })),
  );
  const { json, headers } = send("GET /users/3");
  expect(json).toEqual(user(3, { url: "/people/3", plan: "free" }));
  expect(headers["charade-unknown-members"]).toBe("bio");
});

test("an answer that a write may have changed is no longer called recorded", () => {
  const send = episodeOf(
    exchange("GET /version", { got: { version: "1.2" } }),
    exchange("GET /dashboard", { got: { notes: 7 } }),
    exchange("GET /usage", { got: { bytes: 700 } }),
    ...notes,
  );
  send("POST /notes", { title: "Another" });
  const bases = ["version", "dashboard", "usage", "notes"].map((path) => send(`GET /${path}`).basis);
  expect(bases).toEqual(["modelled", "unobserved", "modelled", "modelled"]);
});

test("an answer that was recorded only after a write is not called recorded before it", () => {
  const send = episodeOf(
    ...notes.slice(0, 10),
    exchange("GET /stats", { got: { count: 8 } }),
    exchange("GET /usage", { got: { bytes: 800 } }),
  );
  expect([send("GET /stats").basis, send("GET /usage").basis]).toEqual(["unobserved", "modelled"]);
});

test("a list that only mirrors another collection is not served after a write to that", () => {
  const events = [1, 2].map((id) => ({ id, action: `event ${id}` }));
  const send = episodeOf(
    exchange("GET /log", { got: events.slice(0, 1) }),
    ...notes.slice(0, 10),
    exchange("GET /log", { got: events }),
  );
  expect(send("GET /log")).toMatchObject({ basis: "recorded", json: { length: 1 } });
  send("POST /notes", { title: "Another" });
  expect(send("GET /log")).toMatchObject(unobserved);
});

test("a polled job follows its recorded sequence", () => {
  const job = (state) => exchange("GET /jobs/5", { got: { id: 5, kind: "export", state } });
  const send = episodeOf(
    exchange("POST /jobs", { sent: { kind: "export" }, got: { id: 5, kind: "export", state: "queued" }, status: 201 }),
    ...["queued", "running", "done"].map(job),
  );
  expect(send("GET /jobs/5").status).toBe(404);
  send("POST /jobs", { kind: "export" });
  expect([1, 2, 3, 4].map(() => send("GET /jobs/5").json.state)).toEqual(["queued", "running", "done", "done"]);
});

test("a write whose effect was never shown is not followed by answers that forget it", () => {
  const send = episodeOf(...notes.slice(0, 9), exchange("POST /notes/archive-all", { got: { ok: true } }));
  expect(send("POST /notes/archive-all").basis).toBe("recorded");
  expect([send("GET /notes"), send("GET /notes/1")]).toMatchObject([unobserved, unobserved]);
  expect(send.snapshot().uncertain).toEqual(["notes"]);
});

test("a login may be repeated at any time", () => {
  const send = episodeOf(exchange("POST /login", { sent: { user: "ann" }, got: { ok: true } }), ...notes);
  expect(send("GET /notes").basis).toBe("recorded");
  expect([1, 2].map(() => send("POST /login", { user: "ann" }).status)).toEqual([200, 200]);
});

test("a parameter that does not reproduce the recording is not trusted, and the rest of the list is", () => {
  const all = [1, 2, 3, 4].map((id) => user(id));
  const { model, start } = modelling([
    exchange("GET /users", { got: all }),
    exchange("GET /users?limit=2", { got: all.slice(0, 3) }),
    exchange("GET /users?limit=1", { got: all.slice(0, 2) }),
  ]);
  expect(start()("GET /users?limit=3")).toMatchObject(unobserved);
  expect(describeState(model).tools).toMatchObject([
    { role: "list", mechanisms: ["ordered by id"], checked: 3, reproduced: 1 },
  ]);
});

test("each tool says how it is served, and what to record next", () => {
  const { model } = modelling([
    exchange("GET /users/1", { got: user(1) }),
    exchange("GET /health", { got: { up: true } }),
    exchange("GET /secrets", { status: 500 }),
  ]);
  expect(toolSupport(model).map(({ support, advice }) => [support, advice])).toEqual([
    ["replayed", expect.stringContaining("every input")],
    ["unsupported", expect.stringContaining("succeeds")],
    ["modelled", expect.stringContaining("does not exist")],
  ]);
});

test("a credential is stored only under a name that the app shows", () => {
  const send = episodeOf(...notes);
  const made = send("POST /notes", { title: "Mine", password: "hunter2", smtp: { host: "h", api_key: "hunter2" } });
  expect(made.json).toMatchObject({ title: "Mine", smtp: { host: "h" } });
  send("PATCH /notes/1", { password: "hunter2" });
  expect(JSON.stringify([made, send("GET /notes"), send.snapshot()])).not.toContain("hunter2");

  const hook = (id) => ({ id, url: `/in/${id}`, secret: `s${id}` });
  const hooks = episodeOf(
    exchange("GET /hooks", { got: [hook(1)] }),
    exchange("POST /hooks", { sent: { url: "/in/2", secret: "s2" }, got: hook(2), status: 201 }),
  );
  expect(hooks("POST /hooks", { url: "/x", secret: "mine" }).json.secret).toBe("mine");
});

test("a list does not take from another an input that its own recording speaks against", () => {
  const all = [1, 2, 3].map((id) => user(id));
  const teams = [5, 6].map((id) => ({ id, city: `city ${id}` }));
  const send = episodeOf(
    exchange("GET /users", { got: all }),
    exchange("GET /users?limit=1", { got: all.slice(0, 2) }),
    exchange("GET /teams", { got: teams }),
    exchange("GET /teams?limit=1", { got: teams.slice(0, 1) }),
  );
  expect(send("GET /users?limit=2")).toMatchObject(unobserved);
});

test("an answer from before a write that no read showed is not called recorded after it", () => {
  const [me, rename] = [{ query: "query Me { me { name } }" }, { query: 'mutation Rename { rename(to: "b") }' }];
  const send = episodeOf(
    exchange("POST /graphql", { sent: me, got: { data: { me: { name: "a" } } } }),
    exchange("POST /graphql", { sent: rename, got: { data: { rename: true } } }),
  );
  expect([me, rename, me].map((body) => send("POST /graphql", body).basis)).toEqual([
    "recorded",
    "recorded",
    "modelled",
  ]);
});
