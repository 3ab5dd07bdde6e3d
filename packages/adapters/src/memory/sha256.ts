import { createHash } from "node:crypto";
import type { Digest } from "@charade/application";

export const sha256: Digest = (pieces) => {
  const hash = createHash("sha256");
  for (const piece of pieces) hash.update(piece);
  return hash.digest("hex");
};
