// The least that any reader of the file must do.
import { createHash } from "node:crypto";
import { openSync, readSync } from "node:fs";

const descriptor = openSync(process.argv[2], "r");
const chunk = Buffer.allocUnsafe(2 ** 20);
const hash = createHash("sha256");
for (let count = readSync(descriptor, chunk); count > 0; count = readSync(descriptor, chunk)) {
  hash.update(chunk.subarray(0, count));
}
console.log(hash.digest("hex"));
