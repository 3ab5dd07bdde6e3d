export type { Json, JsonObject, JsonType } from "./json.ts";
export { compareText, isJsonArray, isJsonObject, jsonType, member } from "./json.ts";
export { canonicalJson, parseJson, stringifyJson } from "./json-text.ts";
export { PAGE_CHARACTERS, type Page, pagesOf } from "./pages.ts";
