import * as z from "zod";

/** A name becomes a folder, a host name and a container's name, and needs no quoting in any of them. */
const LONGEST_NAME = 63;
const SPELLING = /^[A-Za-z0-9][\w.-]*$/;
/** agentenv's own services. */
const RESERVED = ["gateway", "servicedb", "pgweb", "db-mcp"];

export const bundleNameSchema = z
  .string()
  .max(LONGEST_NAME)
  .regex(SPELLING, "use letters, digits, _, . and -, and start with a letter or a digit")
  .refine((name) => !RESERVED.includes(name.toLowerCase()), `agentenv reserves ${RESERVED.join(", ")}`);

/** A manifest's name is spelled well enough, but may be long or reserved. */
export const defaultBundleName = (manifestName: string): string =>
  RESERVED.includes(manifestName) ? `${manifestName}-app` : manifestName.slice(0, LONGEST_NAME).replace(/-$/, "");
