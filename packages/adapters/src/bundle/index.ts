export { bundleWriter } from "./bundle-writer.ts";
export { readDataFiles } from "./data-files.ts";
export { readBundle } from "./read-bundle.ts";
export { SEED_FOLDER, SERVER_PORT } from "./server-files.ts";
