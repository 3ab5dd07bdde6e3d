import {
  captureRequestSchema,
  type DescribeOpenApi,
  type DiffSources,
  diffRequestSchema,
  type ExportBundle,
  exportRequestSchema,
  type InspectCapture,
  type InspectView,
  parseRequest,
  type RetainedEvidence,
  reportRequestSchema,
  type VerifyEnvironment,
  verifyRequestSchema,
  viewRequestSchema,
} from "@charade/application";
import { CharadeError } from "@charade/domain";
import * as z from "zod";
import type { Operation } from "./operation.ts";

export interface UseCases {
  readonly inspectCapture: InspectCapture;
  readonly inspectView: InspectView;
  readonly retained: RetainedEvidence;
  readonly describeOpenApi: DescribeOpenApi;
  readonly diffSources: DiffSources;
  readonly exportBundle: ExportBundle;
  readonly verifyEnvironment: VerifyEnvironment;
}

const anyObject = z.looseObject({});

const evidenceShape = {
  evidence_id: z.string(),
  operation: z.string(),
  parameters: anyObject,
  confidence: z.enum(["observed", "derived", "inferred"]),
  authority: z.string(),
  evidence_links: z.array(z.string()),
  limitations: z.array(z.string()),
  result: anyObject,
};

const emptyRequest = z.strictObject({});
const evidenceIdRequest = z.strictObject({ evidence_id: z.string().min(1) });
const idIn = (request: unknown): string => parseRequest(evidenceIdRequest, request).evidence_id;

/** An answer is held whole to be cut into pages, unlike the command line's, which streams. */
const LONGEST_EXPORT = 2 ** 25;

function joinExport(pieces: Iterable<string>): object {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length > LONGEST_EXPORT) {
      const message = `This Evidence is over ${LONGEST_EXPORT / 2 ** 20} MiB, too long to give in pages. Run \`charade evidence export\`.`;
      throw new CharadeError("resource_constraint", "export_too_long", message);
    }
  }
  return JSON.parse(text);
}

export const operationsOf = (useCases: UseCases): Operation[] => [
  {
    name: "inspect_web_network_capture",
    description:
      "Read a HAR recording, remove its credentials and retain it. Gives Evidence whose evidence_id the other tools take.",
    request: captureRequestSchema,
    answer: evidenceShape,
    effect: "adds",
    run: useCases.inspectCapture,
  },
  {
    name: "inspect_analysis_view",
    description:
      "Describe a recording: api-surface groups all its requests by route; environment-manifest gives the app's API " +
      "as tools; environment-state gives the collections and entities learned from it.",
    request: viewRequestSchema,
    answer: evidenceShape,
    effect: "reads",
    run: useCases.inspectView,
  },
  {
    name: "describe_openapi",
    description: "Give a recording's API as an inferred OpenAPI 3.1 document, with schemas and no recorded body value.",
    request: reportRequestSchema,
    answer: { openapi: z.string(), info: anyObject, paths: anyObject },
    effect: "reads",
    run: useCases.describeOpenApi,
  },
  {
    name: "diff_recordings",
    description: "Compare two recordings: tools seen in only one, and changes in parameters, statuses and shapes.",
    request: diffRequestSchema,
    answer: { kind: z.string() },
    effect: "reads",
    run: useCases.diffSources,
  },
  {
    name: "export_environment",
    description: "Write a recording's offline environment to a new folder, as an agentenv bundle or a Harbor task.",
    request: exportRequestSchema,
    answer: { directory: z.string() },
    effect: "adds",
    run: useCases.exportBundle,
  },
  {
    name: "verify_environment",
    description:
      "Start a recording's or a bundle's environment and call every tool. Says which are modelled, replayed or " +
      "unsupported and, given another recording, how far the environment agrees with it.",
    request: verifyRequestSchema,
    answer: { passed: z.boolean(), tools: z.array(anyObject) },
    effect: "reads",
    run: useCases.verifyEnvironment,
  },
  {
    name: "list_evidence",
    description: "List the retained captures.",
    request: emptyRequest,
    answer: { evidence: z.array(anyObject) },
    effect: "reads",
    run: async (request) => {
      parseRequest(emptyRequest, request);
      return useCases.retained.list();
    },
  },
  {
    name: "export_evidence",
    description: "Give a retained capture's complete, portable Evidence, with its records. It is usually many pages.",
    request: evidenceIdRequest,
    answer: evidenceShape,
    effect: "reads",
    run: async (request) => joinExport(useCases.retained.export(idIn(request))),
  },
  {
    name: "remove_evidence",
    description: "Delete a retained capture from the store.",
    request: evidenceIdRequest,
    answer: { removed: z.string() },
    effect: "removes",
    run: async (request) => useCases.retained.remove(idIn(request)),
  },
];
