import { expect, test } from "@jest/globals";
import { served } from "./serve/served.ts";
import { FIXTURE } from "./support/charade.ts";

const JSON_TYPE = { "content-type": "application/json" };
const titlesOf = ({ json }) => json.map(({ title }) => title);

test("an agent's own folder is made in the app's format, listed, renamed and deleted", async () => {
  const { send } = await served([FIXTURE]);
  const created = await send("POST /api/folders", { title: "Run books" }, JSON_TYPE);
  const { uid } = created.json;
  expect(created.headers["charade-basis"]).toBe("modelled");
  expect(created.json).toMatchObject({
    id: 13,
    uid: expect.stringMatching(/^[a-z\d]{14}$/),
    url: `/dashboards/f/${uid}/run-books`,
    version: 1,
  });

  await send(`PUT /api/folders/${uid}`, { title: "Guides", version: 1 }, JSON_TYPE);
  expect((await send(`GET /api/folders/${uid}`)).json).toMatchObject({ title: "Guides", version: 2 });
  expect(titlesOf(await send("GET /api/folders"))).toEqual(["Platform", "Payments", "Guides"]);

  await send(`DELETE /api/folders/${uid}`);
  expect(await send(`GET /api/folders/${uid}`)).toMatchObject({ status: 404, json: { message: "folder not found" } });
});

test("a grader seeds an episode, reads its changes and resets it, and other episodes see none of that", async () => {
  const { send, control } = await served([FIXTURE]);
  const episode = "/_charade/episodes/run-1";
  const add = (folders) =>
    control("data/add", { parts: [{ kind: "data", data: { collections: { folders } } }] }, episode);
  expect((await add([{ title: "No key" }])).error).toBeDefined();
  expect((await add([{ id: 40, uid: "seeded", title: "Seeded" }])).result).toEqual({});

  expect(titlesOf(await send(`GET ${episode}/api/folders`))).toContain("Seeded");
  expect(titlesOf(await send("GET /api/folders"))).toEqual(["Platform", "Payments"]);
  const changes = async () => (await control("data/get", {}, episode)).result.parts[0].data.changes;
  expect(await changes()).toMatchObject([{ collection: "folders", kind: "created", key: { uid: "seeded" } }]);

  await control("data/reset", {}, episode);
  expect(await changes()).toEqual([]);
});

test("with --replay-only, a call that was not recorded is unobserved", async () => {
  const { send } = await served([FIXTURE, "--replay-only"]);
  expect((await send("POST /api/folders", { title: "Run books" }, JSON_TYPE)).status).toBe(501);
});
