import { CharadeError, type Json, member } from "@charade/domain";
import { CAPTURE_OPERATION } from "../evidence/identify.ts";

const unsupported = (reason: string, message: string): CharadeError => new CharadeError("unsupported", reason, message);

/** Rules 1 and 2. It trusts nothing about the parent's shape, because it runs before an inline parent is checked. */
export function assertViewable(evidence: unknown): void {
  const parent = evidence as Json;
  if (member(parent, "operation") !== CAPTURE_OPERATION) {
    throw unsupported("parent_operation", `A view needs the Evidence of ${CAPTURE_OPERATION}. Pass that of a capture.`);
  }
  if (member(member(parent, "result"), "format") !== "har") {
    throw unsupported("capture_format", "A view needs a HAR capture. Export the recording as a HAR and inspect that.");
  }
  if (member(member(parent, "parameters"), "sensitive_value_count") !== 0) {
    throw unsupported(
      "sensitive_values_unretained",
      "A view needs a capture with sensitive_value_count 0: removed strings can cut through paths, and are not kept. " +
        "Inspect the file again without sensitive values; credentials are removed all the same.",
    );
  }
}
