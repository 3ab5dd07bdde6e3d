export { connectClient } from "./tool-client.ts";
