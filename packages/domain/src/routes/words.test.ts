import { expect, test } from "@jest/globals";
import { singular } from "./words.ts";

test.each(
  `users:user policies:policy keys:key boxes:box branches:branch addresses:address statuses:status releases:release
   movies:movie caches:cache aliases:alias apis:api skus:sku menus:menu status:status access:access analysis:analysis series:series`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
)("the singular of %s is %s", (word, expected) => expect(singular(word)).toBe(expected));
