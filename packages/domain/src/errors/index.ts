export { CharadeError, ERROR_CODES, type ErrorCode } from "./charade-error.ts";
export { counted } from "./counted.ts";
