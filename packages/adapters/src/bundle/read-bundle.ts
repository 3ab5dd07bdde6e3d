import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ReadBundle } from "@charade/application";
import { CharadeError } from "@charade/domain";
import { DATA_FILE, LABEL_FILE, readDataFiles } from "./data-files.ts";

/** Where each target keeps the server's folder. */
export const AGENTENV_ENVIRONMENTS = "envs";
export const HARBOR_SIDECAR = "environment/mcp-server";

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

const holdsData = (folder: string): boolean => [LABEL_FILE, DATA_FILE].some((name) => existsSync(join(folder, name)));

function serverFolders(path: string): string[] {
  const environments = join(path, AGENTENV_ENVIRONMENTS);
  const names = isFolder(environments) ? readdirSync(environments).sort() : [];
  return [path, join(path, HARBOR_SIDECAR), ...names.map((name) => join(environments, name))].filter(holdsData);
}

/** Takes either kind of bundle, or just its server's folder. It reads the data, and runs none of the bundle's code. */
export const readBundle: ReadBundle = (path) => {
  if (!isFolder(path)) return undefined;
  const [folder, another] = serverFolders(path);
  if (folder === undefined) {
    const message = `${path} is a folder with no bundle in it. Give a HAR file, or a folder that \`charade export\` wrote.`;
    throw new CharadeError("not_found", "not_a_bundle", message);
  }
  if (another === undefined) return readDataFiles(folder);
  const message = `${path} holds several environments. Name one, such as ${another}.`;
  throw new CharadeError("invalid_request", "several_environments", message);
};
