import { describe, expect, test } from "@jest/globals";
import fc from "fast-check";
import { modelling } from "./testing/episodes.ts";
import { notesApp, tourOf } from "./testing/notes-app.ts";
import { STYLES } from "./testing/styles.ts";

const title = fc.constantFrom("Prune vines", "Weigh honey", "Oil shears");
const status = fc.constantFrom("open", "done");
const number = fc.integer({ min: 1, max: 10 });
const operation = fc.oneof(
  fc.tuple(fc.constant("read"), number),
  fc.tuple(fc.constant("remove"), number),
  fc.tuple(fc.constant("create"), fc.record({ title, status }, { requiredKeys: ["title"] })),
  fc.tuple(fc.constant("update"), number, fc.oneof(fc.record({ title }), fc.record({ status }))),
  fc.tuple(fc.constant("list"), fc.record({ status, text: fc.constantFrom("prune", "hive") }, { requiredKeys: [] })),
  fc.tuple(
    fc.constant("list"),
    fc.record({ size: fc.integer({ min: 1, max: 4 }), page: fc.integer({ min: 1, max: 3 }) }),
  ),
);

const withoutClocks = (value) => JSON.parse(JSON.stringify(value ?? null).replace(/\d{4}-[\d-]+T[\d:.]+Z/g, "clock"));

describe.each(Object.entries(STYLES))("an API in the %s style", (_name, style) => {
  const tour = tourOf(style);
  const { start } = modelling(tour);

  test("gives its recording, sent again in order, the recorded answers", () => {
    const send = start();
    // Replay leaves out a 403 where the same request also succeeded, so the model gives that one.
    const answers = tour.map((each) =>
      send(`${each.method} ${each.path}?${each.query}`, each.request_body ?? undefined),
    );
    expect(answers.map(({ basis, status, body }) => [basis, status, body])).toEqual(
      tour.map((each) => [each.status === 403 ? expect.any(String) : "recorded", each.status, each.response_body]),
    );
  });

  test("answers any other calls as the app does", () => {
    fc.assert(
      fc.property(fc.array(operation, { maxLength: 14, size: "max" }), (operations) => {
        const [app, send] = [notesApp(style), start()];
        const keys = Array.from({ length: 8 }, (_each, index) => app.keyOf(index));
        for (const [kind, first, second] of operations) {
          let real =
            kind === "create"
              ? notesApp(style).create(first, app.keyOf(keys.length))
              : app[kind](kind === "list" ? first : (keys[first] ?? app.keyOf(90 + first)), second);
          if (!real) continue;
          const ours = send(real.request, real.sent);
          if (kind === "create") {
            // The app takes the id that the model minted, so that the two can be compared byte for byte.
            keys.push(style.randomIds ? /[a-z\d]{18}/.exec(ours.body)?.[0] : app.keyOf(keys.length));
            real = app.create(first, keys.at(-1));
          }
          expect([real.request, ours.status, withoutClocks(ours.json)]).toEqual([
            real.request,
            real.status,
            withoutClocks(real.got),
          ]);
          expect(ours.headers).toMatchObject(real.headers ?? {});
        }
      }),
      { numRuns: 40 },
    );
  });
});
