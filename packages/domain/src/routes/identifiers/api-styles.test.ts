import { expect, test } from "@jest/globals";
import { API_STYLES } from "./testing/api-styles.ts";
import { misjudged } from "./testing/marked-calls.ts";
import { SHORT_SESSIONS } from "./testing/short-sessions.ts";

test.each(Object.entries(API_STYLES))("finds the identifiers of an API in the manner of %s", (_, calls) => {
  expect(misjudged(calls)).toEqual([]);
});

test.each(Object.entries(SHORT_SESSIONS))("finds the identifiers of a short visit in the manner of %s", (_, calls) => {
  expect(misjudged(calls)).toEqual([]);
});
