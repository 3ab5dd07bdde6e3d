import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { canonicalPath } from "../capture/index.ts";
import { fillTemplate, matchTemplate, parseTemplate, spellTemplate } from "./template.ts";

const TEMPLATES = ["/", "/a/{id}/", "/a/{id}.json", "/a/{id}:cancel", "/{repo}/{path*}/raw/{n}", "/a/{path*}.md"];

test.each(TEMPLATES)("%s is spelled as it was parsed", (text) => {
  expect(spellTemplate(parseTemplate(text).segments)).toBe(text);
});

test.each([
  ["/a/{id}", "/a/x%2Fy%20z", { id: "x/y z" }],
  ["/a/{id}.json", "/a/1.2.json", { id: "1.2" }],
  ["/a/{id}:cancel", "/a/7:cancel", { id: "7" }],
  ["/a/{path*}", "/a/b", { path: "b" }],
  ["/a/{path*}/raw/{n}", "/a/b/raw/c/raw/2", { path: "b/raw/c", n: "2" }],
  ["/café/{id}", "/caf%C3%A9/1", { id: "1" }],
])("%s matches %s", (template, path, values) => {
  expect(matchTemplate(parseTemplate(template), path)).toEqual(new Map(Object.entries(values)));
});

test.each([
  ["/a/{id}", "/a/"],
  ["/a/{id}", "/a/1/"],
  ["/a/{id}", "/b/1"],
  ["/a/{id}.json", "/a/.json"],
  ["/a/{id}.json", "/a/1.xml"],
  ["/a/{path*}", "/a"],
  ["/a/{path*}/raw", "/a/raw"],
])("%s does not match %s", (template, path) => expect(matchTemplate(parseTemplate(template), path)).toBeUndefined());

test("any values fill a template to a canonical path that gives them back", () => {
  const anyValue = fc.oneof(fc.string({ minLength: 1 }), fc.string({ minLength: 1, unit: "grapheme" }));
  fc.assert(
    fc.property(fc.constantFrom(...TEMPLATES), fc.infiniteStream(anyValue), (text, stream) => {
      const template = parseTemplate(text);
      const values = new Map<string, string>(template.names.map((name) => [name, stream.next().value]));
      const path = fillTemplate(template, values);
      expect(canonicalPath(path)).toBe(path);
      expect(matchTemplate(template, path)).toEqual(values);
    }),
  );
});

test("a missing value is refused by its name", () => {
  expect(() => fillTemplate(parseTemplate("/a/{id}"), new Map())).toThrow('"id"');
});
