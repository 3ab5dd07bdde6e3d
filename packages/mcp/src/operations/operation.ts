import type { Job } from "@charade/application";
import { ERROR_CODES } from "@charade/domain";
import type { Tool } from "@modelcontextprotocol/server";
import * as z from "zod";

export interface Operation {
  readonly name: string;
  readonly description: string;
  /** The use case's own schema; the use case does the checking. */
  readonly request: z.ZodObject;
  /** The members of a whole answer. */
  readonly answer: z.ZodRawShape;
  readonly effect: "reads" | "adds" | "removes";
  run(request: unknown, job: Job): Promise<object>;
}

export const pageNumberSchema = z.int().min(1).optional().describe("Which page of a long answer to give; 1 by default");

const everyAnswer = {
  page: z.object({ number: z.int(), of: z.int(), starts_at: z.string(), next: z.string().nullable() }),
  error: z.object({ code: z.enum(ERROR_CODES), reason: z.string(), message: z.string() }),
};

const jsonSchema = (schema: z.ZodObject): Tool["inputSchema"] =>
  z.toJSONSchema(schema, { io: "input" }) as Tool["inputSchema"];

export const describeOperation = ({ name, description, request, answer, effect }: Operation): Tool => ({
  name,
  description,
  inputSchema: jsonSchema(request.extend({ page: pageNumberSchema })),
  // Every member is optional, because a page holds only some of them and a failure only `error`.
  outputSchema: jsonSchema(z.looseObject({ ...answer, ...everyAnswer }).partial()),
  annotations: {
    readOnlyHint: effect === "reads",
    destructiveHint: effect === "removes",
    idempotentHint: true,
    openWorldHint: false,
  },
});
