export { type ReadCapture, readCapture } from "./read-capture.ts";
