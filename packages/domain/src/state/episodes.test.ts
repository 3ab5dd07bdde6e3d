import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { modelling } from "./testing/episodes.ts";
import { tourOf } from "./testing/notes-app.ts";
import { STYLES } from "./testing/styles.ts";

const { start } = modelling(tourOf(STYLES.plain));

const id = fc.integer({ min: 1, max: 10 });
const fields = fc.record(
  { title: fc.string(), stars: fc.nat(), ["__proto__"]: fc.string() },
  { requiredKeys: ["title"] },
);
const write = fc.oneof(
  fc.tuple(fc.constant("POST /notes"), fields),
  fc.tuple(
    id.map((each) => `PATCH /notes/${each}`),
    fields,
  ),
  fc.tuple(id.map((each) => `DELETE /notes/${each}`)),
);
const writes = fc.array(write, { maxLength: 12 });

function after(calls) {
  const send = start();
  return Object.assign(send, { answers: calls.map((each) => send(...each)) });
}

test("what is written is read back", () => {
  fc.assert(
    fc.property(writes, fields, fields, (calls, first, second) => {
      const send = after(calls);
      const path = `/notes/${send("POST /notes", first).json.id}`;
      expect(Object.entries(send(`GET ${path}`).json)).toEqual(expect.arrayContaining(Object.entries(first)));
      send(`PATCH ${path}`, second);
      expect(Object.entries(send(`GET ${path}`).json)).toEqual(
        expect.arrayContaining(Object.entries({ ...first, ...second })),
      );
    }),
  );
});

test("a deleted item is not found, in the app's own words", () => {
  fc.assert(
    fc.property(writes, id, (calls, each) => {
      const send = after([...calls, [`DELETE /notes/${each}`]]);
      expect(send(`GET /notes/${each}`)).toMatchObject({ status: 404, json: { error: `No note ${each}` } });
    }),
  );
});

test("lists, items, totals and the snapshot agree", () => {
  fc.assert(
    fc.property(writes, (calls) => {
      const send = after(calls);
      const { json: listed, headers } = send("GET /notes");
      const found = Array.from({ length: 25 }, (_each, index) => send(`GET /notes/${index}`)).filter(
        ({ status }) => status === 200,
      );
      expect(listed).toEqual(found.map(({ json }) => json));
      expect(headers["x-total-count"]).toBe(String(listed.length));
      expect(send.snapshot().collections.notes).toEqual(listed);
    }),
  );
});

test("an episode never sees another, and a new one is at the start", () => {
  const untouched = start().snapshot();
  fc.assert(
    fc.property(writes, (calls) => {
      const bystander = start();
      after(calls);
      expect([bystander.snapshot(), start().snapshot()]).toEqual([untouched, untouched]);
      expect(bystander("GET /notes")).toMatchObject({ basis: "recorded", json: { length: 7 } });
    }),
  );
});

test("the same calls give the same bytes, minted ids and clocks included", () => {
  const random = modelling(tourOf(STYLES.tables));
  const run = (titles) => {
    const send = random.start();
    return titles.map((title) => send("POST /api/collections/notes/records", { title }));
  };
  fc.assert(
    fc.property(fc.array(fc.string()), (titles) => {
      expect(run(titles)).toEqual(run(titles));
      expect(new Set(run(titles).map(({ json }) => json.id)).size).toBe(titles.length);
    }),
  );
});

test("the snapshot lists what changed since the start", () => {
  const send = after([
    ["POST /notes", { title: "New" }],
    ["PATCH /notes/1", { stars: 4 }],
    ["DELETE /notes/2"],
    ["POST /notes", { title: "Brief" }],
    ["DELETE /notes/9"],
  ]);
  expect(send.snapshot().changes).toMatchObject([
    { collection: "notes", kind: "updated", key: { id: 1 }, before: { stars: 0 }, after: { stars: 4 } },
    { kind: "deleted", key: { id: 2 }, after: null },
    { kind: "created", key: { id: 8 }, before: null, after: { title: "New" } },
  ]);
});

test("added entities are served, replace their namesakes, and move the next id on", () => {
  const send = start();
  send.add([
    {
      collections: {
        notes: [
          { id: 1, title: "Replaced" },
          { id: 500, title: "Added" },
        ],
      },
    },
  ]);
  expect(send("GET /notes/1")).toMatchObject({ basis: "modelled", json: { title: "Replaced" } });
  expect(send("GET /notes").json).toHaveLength(8);
  expect(send("POST /notes", { title: "Next" }).json.id).toBe(501);
});

test("one episode's snapshot loads into another", () => {
  const [source, target] = [after([["POST /notes", { title: "New" }]]), start()];
  target.add([source.snapshot()]);
  expect(target.snapshot()).toEqual(source.snapshot());
});

test.each([
  [{ notes: [] }, /"collections"/],
  [{ collections: { nothing: [] } }, /The collections are: notes/],
  [{ collections: { notes: {} } }, /as an array/],
  [{ collections: { notes: [7] } }, /must be an object/],
  [{ collections: { notes: [{ title: "No key" }] } }, /needs its key: id/],
  [{ collections: { notes: [{ id: "8" }] } }, /needs a number/],
  [{ collections: { notes: [{ id: 9, title: "x".repeat(2 ** 26) }] } }, /64 MiB/],
])("bad document %# is refused, and nothing beside it is loaded", (document, message) => {
  const send = start();
  expect(() => send.add([{ collections: { notes: [{ id: 50 }] } }, document])).toThrow(
    expect.objectContaining({ code: "invalid_request", message: expect.stringMatching(message) }),
  );
  expect(send.snapshot().changes).toEqual([]);
});

test("a write past the growth limit is refused, and a delete makes room", () => {
  const send = start();
  send.add([{ collections: { notes: [{ id: 50, title: "x".repeat(2 ** 26 - 200) }] } }]);
  const note = { title: "y".repeat(200) };
  expect(send("POST /notes", note)).toMatchObject({
    status: 501,
    json: { message: expect.stringContaining("64 MiB") },
  });
  expect([send("DELETE /notes/50").status, send("POST /notes", note).status]).toEqual([204, 201]);
});

test("a body that is nested too deeply is unobserved", () => {
  expect(start()("POST /notes", `{"title":${"[".repeat(20_000)}${"]".repeat(20_000)}}`).status).toBe(501);
});
