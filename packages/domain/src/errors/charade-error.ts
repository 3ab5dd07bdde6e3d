export const ERROR_CODES = [
  "invalid_request",
  "invalid_capture",
  "not_found",
  "unsupported",
  "resource_constraint",
  "storage_failure",
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** The message says what happened and what to do next. It never quotes a recorded value. */
export class CharadeError extends Error {
  override readonly name = "CharadeError";

  constructor(
    readonly code: ErrorCode,
    readonly reason: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }

  toJSON(): { code: ErrorCode; reason: string; message: string } {
    return { code: this.code, reason: this.reason, message: this.message };
  }
}
