export { isName } from "./is-name.ts";
export type { Operation, OperationCall, OperationRequest } from "./operation.ts";
export { isSameOperation, operationCalls } from "./operation-calls.ts";
