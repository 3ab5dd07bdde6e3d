import { homedir } from "node:os";
import { join } from "node:path";

function dataFolder(env: NodeJS.ProcessEnv): string {
  if (process.platform === "win32") return env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  return env.XDG_DATA_HOME || join(homedir(), ".local", "share");
}

export const defaultStorePath = (env: NodeJS.ProcessEnv): string =>
  env.CHARADE_STORE || join(dataFolder(env), "charade", "evidence.db");
