import { expect, test } from "@jest/globals";
import { Validator } from "@seriousme/openapi-schema-validator";
import Ajv from "ajv/dist/2020.js";
import { projectManifest } from "../manifest/index.ts";
import { exchange, projectionInput } from "../testing/exchanges.ts";
import { openApiDocument } from "./openapi-document.ts";

/** Every document that these tests make must also pass the independent validator. */
async function describeApi(exchanges, options = {}) {
  const input = projectionInput(exchanges);
  const { result, limitations } = projectManifest(input, options);
  const text = JSON.stringify(openApiDocument({ evidence_id: "ev_1", limitations, result }, input.lines));
  expect(await new Validator().validate(JSON.parse(text))).toEqual({ valid: true });
  return { ...JSON.parse(text), text, tools: result.tools };
}

test("a tool is an operation with its name, parameters and schemas, and no body value", async () => {
  const { paths, tools, servers, text, info } = await describeApi([
    exchange("PUT /notes/7?draft=true", { sent: { title: "Quarterly plan" }, got: { "ann@example.com": 1 } }),
    exchange("PUT /notes/8", { status: 404, got: { error: "missing-note" } }),
  ]);
  const { operationId, parameters, requestBody, responses } = paths["/notes/{id}"].put;
  expect(operationId).toBe(tools[0].name);
  expect(parameters).toEqual([
    { name: "id", in: "path", required: true, schema: { type: "integer" } },
    { name: "draft", in: "query", required: false, schema: { type: "boolean" } },
  ]);
  expect(requestBody.required).toBe(false);
  expect(requestBody.content["application/json"].schema.properties).toEqual({ title: { type: "string" } });
  expect(Object.keys(responses)).toEqual(["200", "404"]);
  expect(servers).toEqual([{ url: "https://app.example" }]);
  expect(info.version).toBe("inferred");
  expect(text).not.toMatch(/Quarterly|ann@|missing-note/);
});

test("operations on one URL are one endpoint that lists them", async () => {
  const call = (name, variables) => exchange("POST /graphql", { sent: { query: `query ${name} { a }`, variables } });
  const { paths, tools } = await describeApi([call("Notes", { first: 1 }), call("User", { login: "a" })], {
    template_rules: ["rpc-operation"],
  });
  const { operationId, "x-charade-tools": carried } = paths["/graphql"].post;
  expect(operationId).toBe("post_graphql");
  expect(carried.map(({ name }) => name)).toEqual(tools.map(({ name }) => name));
  expect(carried.map(({ variables }) => variables.required)).toEqual([["first"], ["login"]]);
});

test("templates that differ only in their names share one path", async () => {
  const { paths } = await describeApi([exchange("GET /logs/2026-01-31"), exchange("DELETE /logs/7")]);
  expect(Object.keys(paths)).toEqual(["/logs/{date}"]);
  expect(paths["/logs/{date}"].delete.parameters).toMatchObject([{ name: "date", schema: { type: "integer" } }]);
});

test("a parameter that spans segments is a plain one, and says so", async () => {
  const { paths } = await describeApi([exchange("GET /files/a/b")], { routes: ["GET /files/{path*}"] });
  expect(paths["/files/{path}"].get.parameters).toMatchObject([{ name: "path", "x-charade-spans": true }]);
});

test("methods and statuses that OpenAPI lacks go under extensions", async () => {
  const { paths } = await describeApi([exchange("PROPFIND /a"), exchange("GET /a", { status: 999 })]);
  expect(Object.keys(paths["/a"]["x-oai-additionalOperations"])).toEqual(["PROPFIND"]);
  expect(Object.keys(paths["/a"].get.responses)).toEqual(["x-charade-status-999", "default"]);
});

test("security lists the sets of schemes that were sent together", async () => {
  const [bearer, cookie, key] = [
    { kind: "http", name: "bearer" },
    { kind: "cookie", name: "my session" },
    { kind: "query", name: "api_key" },
  ];
  const { paths, components } = await describeApi([
    exchange("GET /a", { auth: [bearer, cookie] }),
    exchange("GET /a?api_key=x", { auth: [key] }),
    exchange("GET /a"),
  ]);
  expect(paths["/a"].get.security).toEqual([{}, { cookie_my_session: [], http_bearer: [] }, { query_api_key: [] }]);
  expect(paths["/a"].get.parameters).toBeUndefined();
  expect(components.securitySchemes).toEqual({
    http_bearer: { type: "http", scheme: "bearer" },
    cookie_my_session: { type: "apiKey", in: "cookie", name: "my session" },
    query_api_key: { type: "apiKey", in: "query", name: "api_key" },
  });
});

test("members named like schema keywords stay members", async () => {
  const got = { $ref: "#/a", $id: "b", $anchor: "c", $dynamicRef: "d", type: "e" };
  const { paths } = await describeApi([exchange("GET /a", { got }), exchange("GET /b", { got })]);
  const { schema } = paths["/a"].get.responses[200].content["application/json"];
  expect([got, { ...got, $ref: 1 }].map((body) => new Ajv().validate(schema, body))).toEqual([true, false]);
});

test("an empty recording gives an empty API", async () => {
  expect((await describeApi([])).paths).toEqual({});
});
