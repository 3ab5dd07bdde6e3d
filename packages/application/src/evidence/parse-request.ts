import { CharadeError } from "@charade/domain";
import type * as z from "zod";

export const describeIssues = (error: z.ZodError): string =>
  error.issues
    .slice(0, 3)
    .map((issue) => (issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message))
    .join("; ");

/** Both front ends hand a use case its request as it came, so both refuse a bad one in the same words. */
export function parseRequest<Schema extends z.ZodType>(schema: Schema, request: unknown): z.output<Schema> {
  const parsed = schema.safeParse(request);
  if (parsed.success) return parsed.data;
  throw new CharadeError(
    "invalid_request",
    "request_shape",
    `The request is not valid (${describeIssues(parsed.error)}). Correct it and try again.`,
  );
}
