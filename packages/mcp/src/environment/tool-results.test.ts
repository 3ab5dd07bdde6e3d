import { type Answer, joinPages, PAGE_CHARACTERS } from "@charade/domain";
import { expect, test } from "@jest/globals";
import { notesApp } from "./testing/notes-app.ts";
import { answerResult, continuedResult } from "./tool-results.ts";

const app = notesApp();
const answer = (body: string, rest = {}): Answer => ({
  basis: "recorded",
  status: 200,
  headers: { "content-type": "application/json" },
  body,
  encoding: "text",
  ...rest,
});
const rows = (word: string) => Array.from({ length: 5000 }, (_, n) => ({ n, text: word.repeat(5) }));
const cutShort = (episode, word = "row") =>
  answerResult(episode, "rows", answer(JSON.stringify(rows(word)))).structuredContent;

test.each([
  ["JSON", answer('{"a":1}'), { body: { a: 1 } }],
  ["text", answer("a,b"), { body: "a,b" }],
  ["nothing", answer("", { status: 204 }), { status: 204, body: null }],
  ["bytes", answer("1234", { encoding: "base64" }), { encoding: "base64", body: "1234" }],
  ["a header", answer("1", { headers: { location: "/a" } }), { headers: { location: "/a" }, body: 1 }],
])("%s comes with its basis, as text and as data", (_what, given, expected) => {
  const { content, structuredContent, isError } = answerResult(app.episode("a"), "tool", given);
  expect(structuredContent).toEqual({ basis: "recorded", status: 200, ...expected });
  expect([JSON.parse(content[0].text), isError]).toEqual([structuredContent, false]);
});

test("a long integer keeps its digits", () => {
  const { content, structuredContent } = answerResult(app.episode("a"), "tool", answer("[9007199254740993]"));
  expect(content[0].text).toContain("[9007199254740993]");
  expect(structuredContent.body).toEqual(["9007199254740993"]);
});

test("a long answer's parts add up to it, whatever was cut in between", () => {
  const episode = app.episode("parts");
  const parts = [cutShort(episode)];
  cutShort(episode, "other");
  for (let token = parts[0].cut.continuation; token; token = parts.at(-1).cut.continuation) {
    parts.push(continuedResult(episode, "rows", token).structuredContent);
  }
  for (const { body } of parts) expect(JSON.stringify(body).length).toBeLessThanOrEqual(PAGE_CHARACTERS);
  const pages = parts.map(({ cut, body }) => ({ startsAt: cut.starts_at, content: { body } }));
  expect(joinPages(pages)).toEqual({ body: rows("row") });
});

test("a continuation holds only for its own tool and episode, and only for a while", () => {
  const episode = app.episode("owner");
  const token = cutShort(episode).cut.continuation;
  expect(() => continuedResult(episode, "other", token)).toThrow(/unknown/);
  expect(() => continuedResult(app.episode("stranger"), "rows", token)).toThrow(/unknown/);
  expect(() => continuedResult(episode, "rows", token.replace(/\d+$/, "999"))).toThrow(/unknown/);
  for (let count = 0; count < 4; count++) cutShort(episode);
  expect(() => continuedResult(episode, "rows", token)).toThrow(/expired/);
});
