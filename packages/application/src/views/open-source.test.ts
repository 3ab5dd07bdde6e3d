import { expect, test } from "@jest/globals";
import { byteBudget } from "../../../adapters/src/memory/index.ts";
import { FIXTURE, quietJob, realPorts } from "../testing/real-ports.ts";
import { withSource } from "./open-source.ts";

test("rule 21: a file that cannot fit is refused before it is read to its end", async () => {
  const ports = realPorts();
  let wasReadWhole = false;
  const readCaptureFile = async (...args) => {
    const capture = await ports.readCaptureFile(...args);
    wasReadWhole = true;
    return capture;
  };
  const tight = { ...ports, readCaptureFile, createBudget: () => byteBudget(1000) };
  await expect(
    withSource(tight, { kind: "har-file", capture_path: FIXTURE }, quietJob, () => {}),
  ).rejects.toMatchObject({ code: "resource_constraint", reason: "capture_copy" });
  expect(wasReadWhole).toBe(false);
});
