export type { Argument, Content, Schema, Signature } from "./signature.ts";
