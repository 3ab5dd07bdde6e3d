export { operationsOf, type UseCases } from "./operations.ts";
export { operationsServer } from "./operations-server.ts";
export { overHttp, overStdio } from "./transports.ts";
