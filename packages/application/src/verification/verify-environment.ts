import { type Agreement, agreementOf, CharadeError, type Exchange, expectedCalls, type Replay } from "@charade/domain";
import * as z from "zod";
import { type BuildEnvironment, environmentRequestSchema, replayOnlySchema } from "../environment/build-environment.ts";
import { parseRequest } from "../evidence/parse-request.ts";
import type { Job } from "../ports/job.ts";
import type { StudySource } from "../views/study-source.ts";
import { sourceSchema } from "../views/view-request.ts";
import { type Expectation, exerciseTools } from "./exercise-tools.ts";
import { apiExchanges } from "./other-recording.ts";
import type { StartEnvironment } from "./running-environment.ts";

export const verifyRequestSchema = environmentRequestSchema.extend({
  against: sourceSchema
    .optional()
    .describe("Another recording of the app, from the same start. By default, the source"),
  min: z.number().min(0).max(1).optional().describe("The share of calls that must agree to pass. By default, 0"),
  replay_only: replayOnlySchema,
});

export interface Verification extends Agreement {
  readonly name: string;
  readonly compared_with: "own-recording" | "other-recording";
  readonly passed: boolean;
  readonly min: number;
  /** The calls that went through the MCP client: at least one for each tool. */
  readonly mcp_calls: number;
}

export type VerifyEnvironment = (request: unknown, job: Job) => Promise<Verification>;

/** The routes that are no tools are served too, but no agent calls them. */
const ownExpectation = (own: readonly Exchange[], replay: Replay): Expectation => ({
  own,
  expected: own,
  calls: replay.calls.filter(({ call }) => call.tool !== null),
});

function otherExpectation(own: readonly Exchange[], expected: readonly Exchange[], replay: Replay): Expectation {
  const calls = expectedCalls(expected, replay);
  if (calls.length > 0) return { own, expected, calls };
  const message = "The other recording holds no answered API call. Record it again with response bodies saved.";
  throw new CharadeError("invalid_request", "nothing_to_compare", message);
}

export const verifyEnvironment =
  (load: BuildEnvironment, studySource: StudySource, start: StartEnvironment): VerifyEnvironment =>
  async (request, job) => {
    const { against, min = 0, replay_only, ...from } = parseRequest(verifyRequestSchema, request);
    const data = await load(from, job);
    const running = await start({ ...data, replay_only: replay_only || data.replay_only });
    try {
      const { replay, support } = running.environment;
      const filters = { include: from.include, exclude: from.exclude };
      const expectation = against
        ? await studySource(against, filters, job, (study) =>
            otherExpectation(data.exchanges, apiExchanges(study, data.origin, filters, replay), replay),
          )
        : ownExpectation(data.exchanges, replay);
      const { outcomes, mcpCalls } = await exerciseTools(running, expectation, job);
      const result = agreementOf(outcomes, support);
      const compared_with = against ? "other-recording" : "own-recording";
      return { name: data.name, compared_with, passed: result.agreement >= min, min, mcp_calls: mcpCalls, ...result };
    } finally {
      await running.close();
    }
  };
