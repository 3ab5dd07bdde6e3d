#!/usr/bin/env node
// Starts the bundled program from V8's code cache, because compiling it takes longer than a small job.
// Node 22 has `module.enableCompileCache` for this; Node 20 does not.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import type * as Program from "./program.ts";

const filename = join(__dirname, "program.js");
const cacheFile = join(__dirname, "program.cache");

// V8 ignores a cache that another of its versions made.
const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
if (process.env.CHARADE_WRITE_CODE_CACHE) process.on("exit", () => writeFileSync(cacheFile, script.createCachedData()));

const program = { exports: {} as typeof Program };
script.runInThisContext()(program, require, pathToFileURL(filename).href);
void program.exports.run(process.argv.slice(2));
