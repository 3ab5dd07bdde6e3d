export { citedExchanges } from "./cited-exchanges.ts";
export { inferSignatures } from "./infer-signatures.ts";
export type { Argument, Content, Schema, Signature } from "./signature.ts";
