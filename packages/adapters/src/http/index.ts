export { environmentHandler, type HandlerOptions, LARGEST_REQUEST } from "./environment-handler.ts";
export { type Address, closeOnSignal, type Listening, listen } from "./listen.ts";
export { readText, sendFailure, sendJson, sendRefusal } from "./messages.ts";
export { hasBearer, isLoopback, type RequestGuard, requestGuard } from "./request-guard.ts";
