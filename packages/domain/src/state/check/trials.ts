import { remembered } from "../../lists/lists.ts";
import type { RecordedCall, Replay } from "../../replay/call.ts";
import { answerModelled } from "../answer/answer-modelled.ts";
import { restOf } from "../answer/answer-read.ts";
import { queryOf } from "../answer/list-query.ts";
import { entityAt } from "../answer/table.ts";
import { commit, openWorld, tableOf, type World } from "../answer/world.ts";
import type { Pointer, StateModel, Step, ToolModel } from "../model.ts";
import { inputsOf, requestOf, toolKey } from "../request.ts";
import { listOf } from "../values.ts";
import { changeAgrees, itemAgrees, listAgrees } from "./agreement.ts";

/**
 * Each kind of call is tried this often at most, and a list less often the more rows it has, so that
 * checking stays linear.
 */
const MOST_TRIALS = 100;
const ROWS_A_LIST = 20_000;

/** A recorded call that the model answered. */
export interface Trial {
  readonly inputs: readonly Pointer[];
  readonly variant: string;
  readonly agrees: boolean;
  /** The app accepted it under a parent that does not exist. */
  readonly isOrphan: boolean;
}

function trialOf(
  world: World,
  { behaviour, parent }: ToolModel,
  { call, exchange }: RecordedCall,
  step: Step | undefined,
  replay: Replay,
): Trial | undefined {
  const request = requestOf(call, replay);
  const outcome = request && answerModelled(world, { behaviour, parent }, request, call);
  if (!behaviour || !request || !outcome || "unknown" in outcome) return undefined;
  const { answer, changes: [change] = [] } = outcome;
  // The model does not claim to know every reason to refuse a request.
  if (exchange.status >= 300 && answer.status < 300 && exchange.status !== 404) return undefined;
  const table = tableOf(world, behaviour.collection);
  const inputs = inputsOf(request);
  const isOrphan =
    exchange.status < 300 &&
    behaviour.role === "list" &&
    answerModelled(world, { parent, behaviour: null }, request, call) !== undefined;
  const trial = (variant: string, agrees: () => boolean): Trial => ({
    inputs: [...inputs.keys()],
    variant,
    isOrphan,
    agrees: answer.status === exchange.status && (answer.status >= 300 || agrees()),
  });
  if (behaviour.role === "read") return trial(restOf(behaviour, request), () => itemAgrees(answer, exchange));
  if (behaviour.role === "list") {
    const { rest, sort, filters } = queryOf(behaviour, inputs);
    // Each app breaks ties, and ranks the hits of a search, in its own way.
    const members = sort.length > 0 ? sort.map(({ member }) => member) : table.collection.identity;
    const hasOrder =
      behaviour.variants.find((each) => each.inputs === rest)?.order && filters.every(({ member }) => member !== null);
    return trial(rest, () => listAgrees(answer, exchange, behaviour, members, sort.length > 0 || Boolean(hasOrder)));
  }
  return trial("", () => {
    if (!change) return step?.changes.every(([name]) => name !== behaviour.collection) || behaviour.role === "create";
    const before = entityAt(table, change[0]);
    const changes = step?.changes.filter(
      ([name, row]) => name === behaviour.collection && (before ? row === change[0] : !entityAt(table, row)),
    );
    const isAction = behaviour.echo.only !== null;
    return (
      changes?.some(([, , real]) => changeAgrees(before, change[1], real, listOf(request.body)[0], isAction)) ?? false
    );
  });
}

/**
 * Sends the recording to the model. After each write the state is set to what the recording shows, so
 * one miss causes no others.
 */
export function trialsOf(model: StateModel, replay: Replay): Map<string, Trial[]> {
  const world = openWorld(model);
  const tools = new Map(model.tools.map((each) => [each.tool, each]));
  const steps = new Map(model.steps.map((step) => [step.call, step]));
  const [trials, attempts] = [new Map<string, Trial[]>(), new Map<string, number>()];
  for (const [position, recorded] of replay.calls.entries()) {
    const [tool, step] = [toolKey(recorded.call), steps.get(position)];
    const known = tools.get(tool) as ToolModel;
    const { behaviour } = known;
    const kind = `${tool} ${recorded.call.query.replace(/=[^&]*/g, "")}`;
    const attempt = (attempts.get(kind) ?? 0) + 1;
    attempts.set(kind, attempt);
    const rows = behaviour?.role === "list" ? tableOf(world, behaviour.collection).nextRow : 0;
    if (behaviour && attempt <= Math.min(MOST_TRIALS, 4 + ROWS_A_LIST / (rows + 1))) {
      const trial = trialOf(world, known, recorded, step, replay);
      if (trial) remembered(trials, tool, () => []).push(trial);
    }
    for (const [name, ...change] of step?.changes ?? []) commit(world, name, change);
    if (step) world.writes++;
  }
  return trials;
}
