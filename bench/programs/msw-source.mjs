import { readFileSync } from "node:fs";
import { fromTraffic } from "@mswjs/source/traffic";

console.log(fromTraffic(JSON.parse(readFileSync(process.argv[2], "utf8"))).length);
