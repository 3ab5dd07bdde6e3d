import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { routeTree } from "./route-tree.ts";

const treeOf = (paths) => routeTree(paths.map((path_template) => ({ path_template })));

test("routes branch where enough of them share a start", () => {
  expect(treeOf(["/api/me", "/api/v1/a", "/api/v1/a/{id}", "/api/v1/a/{id}"])).toMatchObject({
    prefix: "/api",
    leaves: [{ path_template: "/api/me" }],
    branches: [{ prefix: "/api/v1/a", size: 3, branches: [] }],
  });
});

test("each route stands once, under a prefix of its own path", () => {
  const path = fc.array(fc.constantFrom("a", "ab", "{id}", ""), { maxLength: 5 }).map((parts) => `/${parts.join("/")}`);
  const placed = ({ prefix, leaves, branches }) => [
    ...leaves.map(({ path_template }) => prefix + path_template.slice(prefix.length)),
    ...branches.flatMap(placed),
  ];
  const holds = (paths) => expect(placed(treeOf(paths)).sort()).toEqual(paths.toSorted());
  fc.assert(fc.property(fc.array(path, { maxLength: 30 }), holds));
});
