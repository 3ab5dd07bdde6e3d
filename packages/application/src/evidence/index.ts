export { CAPTURE_OPERATION } from "./identify.ts";
