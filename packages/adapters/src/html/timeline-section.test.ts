import { reportManifest, studySource } from "@charade/application";
import { expect, test } from "@jest/globals";
import { harFile, jsonEntry } from "../../../../acceptance/support/har-file.ts";
import { quietJob, realPorts } from "../../../application/src/testing/real-ports.ts";
import { timelineSection } from "./timeline-section.ts";

test("a GraphQL call is a write only when it holds a mutation", async () => {
  const [query, mutation] = [{ query: "query Notes { notes }" }, { query: "mutation Add { add }" }];
  const posts = [query, mutation, [mutation, query]].map((body) => {
    const { request, response } = jsonEntry("POST", "/graphql", {});
    return {
      request: { ...request, postData: { mimeType: "application/json", text: JSON.stringify(body) } },
      response,
    };
  });
  const capture_path = harFile([...posts, jsonEntry("GET", "/tags", []), jsonEntry("GET", "/health", {})]);
  const request = {
    source: { kind: "har-file", capture_path },
    template_rules: ["rpc-operation"],
    exclude: ["/health"],
  };
  const { markup } = timelineSection(await reportManifest(studySource(realPorts()))(request, quietJob));
  expect(markup.match(/(?<=,")(?:read|write|excluded)(?="\])/g)).toEqual([
    "read",
    "write",
    "write",
    "read",
    "excluded",
  ]);
});
