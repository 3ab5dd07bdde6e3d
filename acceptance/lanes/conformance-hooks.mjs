// The conformance suite imports `globSync`, which came with Node 22. Its server scenarios never call it.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const FS_WITH_GLOB =
  'data:text/javascript,export * from "node:fs"; export { default } from "node:fs"; export let globSync;';

export const resolve = (specifier, context, next) => next(specifier === "fs" ? FS_WITH_GLOB : specifier, context);

if (isMainThread) register(import.meta.url);
