// The library call, which is quicker than the package's own command line.
import { readFileSync } from "node:fs";
import { generateSpecs } from "har-to-openapi";

const specs = await generateSpecs(JSON.parse(readFileSync(process.argv[2], "utf8")));
console.log(JSON.stringify(specs.map(({ spec }) => spec)));
