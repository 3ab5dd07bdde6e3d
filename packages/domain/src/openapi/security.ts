import type { AuthScheme } from "../capture/exchange.ts";
import type { JsonObject } from "../json/json.ts";
import type { Signature } from "../signatures/signature.ts";
import { takeName } from "./endpoints.ts";

export interface Security {
  /** By component name. */
  readonly schemes: JsonObject;
  /** An operation's `security`: any one of the sets that were seen will do. */
  requirements(signature: Signature): JsonObject[];
}

const schemeObject = ({ kind, name }: AuthScheme): JsonObject =>
  kind === "http" ? { type: "http", scheme: name.toLowerCase() } : { type: "apiKey", in: kind, name };

export function securityOf(signatures: readonly Signature[]): Security {
  const identity = ({ kind, name }: AuthScheme): string => `${kind}_${name}`;
  const seen = new Map(signatures.flatMap(({ auth }) => auth.map((scheme) => [identity(scheme), scheme])));
  const taken = new Set<string>();
  const names = new Map([...seen.keys()].map((key) => [key, takeName(key.replace(/[^\w.-]/g, "_"), taken)]));
  const nameOf = (scheme: AuthScheme): string => names.get(identity(scheme)) as string;
  return {
    schemes: Object.fromEntries([...seen.values()].map((scheme) => [nameOf(scheme), schemeObject(scheme)])),
    requirements: ({ auth_sets }) => auth_sets.map((set) => Object.fromEntries(set.map((each) => [nameOf(each), []]))),
  };
}
