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

  /** Another error's message may quote recorded text, so only its kind is passed on. */
  static from(error: unknown): CharadeError {
    if (error instanceof CharadeError) return error;
    const { name, code } = (error ?? {}) as { name?: string; code?: string };
    const options = { cause: error };
    if (name === "RangeError") {
      const message = "The recording holds a value that is too large or too deeply nested. Leave its route out.";
      return new CharadeError("resource_constraint", "too_large", message, options);
    }
    const message = `Charade met a fault of its own (${code ?? name}). Run again with CHARADE_DEBUG=1, and report it.`;
    return new CharadeError("unsupported", "internal_error", message, options);
  }

  toJSON(): { code: ErrorCode; reason: string; message: string } {
    return { code: this.code, reason: this.reason, message: this.message };
  }
}
