export type { Operation, OperationCall } from "./operation.ts";
export { isSameOperation, operationCalls } from "./operation-calls.ts";
