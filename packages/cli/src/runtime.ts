// The server in a bundle. It serves the data beside it, and needs nothing but Node.
import { fileURLToPath } from "node:url";
import { readDataFiles } from "@charade/adapters/bundle";
import { closeOnSignal } from "@charade/adapters/http";
import { CharadeError } from "@charade/domain";
import { serveEnvironment } from "./commands/serve-environment.ts";
import { runtimeOptions } from "./runtime-options.ts";
import { print, printFailure } from "./terminal/output.ts";

try {
  const data = readDataFiles(fileURLToPath(new URL(".", import.meta.url)));
  const options = runtimeOptions(process.env, data.name);
  const { url, close } = await serveEnvironment(data, options);
  closeOnSignal(close);
  print(JSON.stringify({ url, token: options.madeToken }));
} catch (error) {
  printFailure(CharadeError.from(error), false);
  process.exitCode = 1;
}
