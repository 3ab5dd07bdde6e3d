export type { Operation, OperationCall } from "./operation.ts";
