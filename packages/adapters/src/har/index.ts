export { openHarFile } from "./open-har-file.ts";
