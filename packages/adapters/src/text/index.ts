export { legacyHookDecode as decodeText } from "@exodus/bytes/encoding-lite.js";
