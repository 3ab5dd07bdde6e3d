export { environmentHandler, type HandlerOptions, LARGEST_REQUEST } from "./environment-handler.ts";
export { type Address, closeOnSignal, type Listening, listen } from "./listen.ts";
export { sendFailure, sendRefusal } from "./messages.ts";
export { isLoopback, requestGuard } from "./request-guard.ts";
