import {
  type CallTool,
  CharadeError,
  DEFAULT_EPISODE,
  type Exchange,
  type Outcome,
  openComparison,
  type RecordedCall,
  sampleArguments,
  toolCall,
} from "@charade/domain";
import type { Job } from "../ports/job.ts";
import type { RunningEnvironment } from "./running-environment.ts";

/** A round trip costs far more than an answer, and a tool's first calls show whether its wire works. */
const MCP_CALLS_PER_TOOL = 5;
const CHECKPOINT_EVERY = 200;

export interface Expectation {
  readonly own: readonly Exchange[];
  readonly expected: readonly Exchange[];
  readonly calls: readonly RecordedCall[];
}

const broken = (tool: string, problem: string): CharadeError =>
  new CharadeError(
    "unsupported",
    "broken_tool",
    `The tool ${tool} ${problem}. This is a fault of Charade's: report it.`,
  );

/** Each tool's later calls go to the same episode with the same arguments, but skip the wire. */
function countingCaller({ environment, callTool }: RunningEnvironment, counts: Map<string, number>): CallTool {
  return async (tool, given) => {
    const count = counts.get(tool.name) ?? 0;
    if (count < MCP_CALLS_PER_TOOL) {
      counts.set(tool.name, count + 1);
      return callTool(tool, given);
    }
    try {
      return environment.episode(DEFAULT_EPISODE).answer(toolCall(tool, given));
    } catch (error) {
      return CharadeError.from(error).message;
    }
  };
}

/** Makes the recorded calls in their order, then calls each tool that they left out. */
export async function exerciseTools(
  running: RunningEnvironment,
  expectation: Expectation,
  job: Job,
): Promise<{ outcomes: Outcome[]; mcpCalls: number }> {
  const { environment } = running;
  const listed = new Set(await running.listTools());
  const unlisted = environment.tools.find(({ name }) => !listed.has(name));
  if (unlisted) throw broken(unlisted.name, "is not listed over MCP");

  const counts = new Map<string, number>();
  const callTool = countingCaller(running, counts);
  const compare = openComparison(environment, expectation, callTool);
  const outcomes: Outcome[] = [];
  for (const [done, recorded] of expectation.calls.entries()) {
    if (done % CHECKPOINT_EVERY === 0)
      await job.checkpoint({ stage: "Calling", done, total: expectation.calls.length });
    outcomes.push(await compare(recorded));
  }
  for (const tool of environment.tools.filter(({ name }) => !counts.has(name))) {
    const reply = await callTool(tool, sampleArguments(tool));
    if (typeof reply === "string") throw broken(tool.name, "refuses its own example arguments");
  }
  return { outcomes, mcpCalls: [...counts.values()].reduce((sum, count) => sum + count, 0) };
}
