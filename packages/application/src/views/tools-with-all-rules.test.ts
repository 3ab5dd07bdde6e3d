import { expect, test } from "@jest/globals";
import { byteBudget } from "../../../adapters/src/memory/index.ts";
import { FIXTURE, quietJob, realPorts } from "../testing/real-ports.ts";
import { studySource } from "./study-source.ts";
import { toolsWithAllRules } from "./tools-with-all-rules.ts";

test("the count is left out, and nothing fails, when the rules would pass the budget", () =>
  studySource(realPorts())({ kind: "har-file", capture_path: FIXTURE }, {}, quietJob, (study) => {
    expect(toolsWithAllRules(study, {})).toBeLessThan(study.manifest.tools.length);
    const spent = { ...study, input: { ...study.input, budget: byteBudget(0) } };
    expect(toolsWithAllRules(spent, {})).toBeUndefined();
  }));
