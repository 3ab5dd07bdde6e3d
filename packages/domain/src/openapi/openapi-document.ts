import type { Exchange } from "../capture/exchange.ts";
import type { Evidence } from "../evidence/evidence.ts";
import type { JsonObject } from "../json/json.ts";
import type { Manifest, Tool } from "../manifest/manifest.ts";
import { inferSignatures } from "../signatures/infer-signatures.ts";
import type { Signature } from "../signatures/signature.ts";
import { type Endpoint, endpointsOf } from "./endpoints.ts";
import { carriedTools, operationObject } from "./operation-object.ts";
import { securityOf } from "./security.ts";

const OPENAPI_METHODS = new Set(["GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE"]);
/** The OpenAPI Initiative's extension for other methods, which version 3.2 calls `additionalOperations`. */
const OTHER_METHODS = "x-oai-additionalOperations";

const DESCRIPTION =
  "Inferred by Charade from one network recording. It describes what was seen, not all that the API accepts: " +
  "`required` means present in every record. It holds no recorded body value.";

function pathsObject(endpoints: readonly Endpoint[], describe: (endpoint: Endpoint) => JsonObject): JsonObject {
  const paths = new Map<string, Record<string, JsonObject>>();
  for (const endpoint of endpoints) {
    const { method } = endpoint.whole;
    const item = paths.get(endpoint.path) ?? {};
    if (OPENAPI_METHODS.has(method)) item[method.toLowerCase()] = describe(endpoint);
    else item[OTHER_METHODS] = { ...item[OTHER_METHODS], [method]: describe(endpoint) };
    paths.set(endpoint.path, item);
  }
  return Object.fromEntries(paths);
}

/** OpenAPI 3.1 for a manifest. The exchanges are those that its tools cite. */
export function openApiDocument(evidence: Evidence<Manifest>, exchanges: Iterable<Exchange>): JsonObject {
  const { name, origin, tools } = evidence.result;
  const endpoints = endpointsOf(tools);
  const described = endpoints.flatMap((endpoint) => [endpoint.whole, ...carriedTools(endpoint)]);
  const signatures = inferSignatures(described, exchanges);
  const byTool = new Map(described.map((tool, index) => [tool, signatures[index]]));
  const signatureOf = (tool: Tool): Signature => byTool.get(tool) as Signature;
  const security = securityOf(signatures);
  return {
    openapi: "3.1.0",
    info: { title: name, version: "inferred", description: DESCRIPTION },
    "x-charade": { basis: "inferred", evidence_id: evidence.evidence_id, limitations: evidence.limitations },
    servers: origin === null ? [] : [{ url: origin }],
    paths: pathsObject(endpoints, (endpoint) => operationObject(endpoint, signatureOf, security)),
    components: { securitySchemes: security.schemes },
  };
}
