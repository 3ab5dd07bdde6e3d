import type { Replay } from "../../replay/call.ts";
import type { Behaviour, Parameter, StateModel, ToolModel, Variant } from "../model.ts";
import { type Trial, trialsOf } from "./trials.ts";

/** Real recordings race and drift, so a mechanism is trusted if it reproduces this share of its calls. */
const LEAST_SHARE = 2 / 3;

const passed = (trials: readonly Trial[]): number => trials.filter(({ agrees }) => agrees).length;
const holds = (trials: readonly Trial[]): boolean => passed(trials) >= trials.length * LEAST_SHARE;
const isProven = (trials: readonly Trial[]): boolean => trials.length > 0 && holds(trials);

const provenVariants = <Each extends Variant>(variants: readonly Each[], trials: readonly Trial[]): Each[] =>
  variants.filter(({ inputs }) => isProven(trials.filter(({ variant }) => variant === inputs)));

/** The behaviour, less each mechanism that the recording speaks against. */
function trusted(behaviour: Behaviour, trials: readonly Trial[]): Behaviour | null {
  if (behaviour.role === "read") {
    const variants = provenVariants(behaviour.variants, trials);
    return variants.length > 0 ? { ...behaviour, variants } : null;
  }
  if (behaviour.role !== "list") return isProven(trials) ? behaviour : null;
  // The parameter that fails most takes the blame first, so that it does not drag down those that it was used with.
  let [parameters, left] = [behaviour.parameters, trials];
  for (;;) {
    const usesOf = (input: string): Trial[] => left.filter(({ inputs }) => inputs.includes(input));
    const share = (input: string): number => passed(usesOf(input)) / usesOf(input).length;
    const [worst] = parameters
      .map(([input]) => input)
      .filter((input) => !holds(usesOf(input)))
      .sort((a, b) => share(a) - share(b));
    if (worst === undefined) break;
    parameters = parameters.filter(([input]) => input !== worst);
    left = left.filter(({ inputs }) => !inputs.includes(worst));
  }
  const variants = provenVariants(behaviour.variants, left);
  return variants.length > 0 ? { ...behaviour, parameters, variants } : null;
}

/**
 * An app pages all its lists alike, so a list also takes such inputs where others reproduced them and
 * it never met them.
 */
function withSharedPaging(tools: readonly ToolModel[]): ToolModel[] {
  const lists = tools.flatMap(({ behaviour }) => (behaviour?.role === "list" ? [behaviour] : []));
  const proven = new Map(
    lists.flatMap(({ parameters }) =>
      parameters.filter(([, { kind }]) => kind === "limit" || kind === "offset" || kind === "page"),
    ),
  );
  return tools.map((each) => {
    const list = each.behaviour;
    if (list?.role !== "list" || list.keyAs !== undefined || list.itemsAt === null) return each;
    const isAlike = ([input]: readonly [string, Parameter]): boolean =>
      !list.parameters.some(([own]) => own === input) &&
      !list.variants.some(({ inputs }) => inputs.includes(input)) &&
      lists.some(
        (other) => (other.itemsAt === "") === (list.itemsAt === "") && other.parameters.some(([own]) => own === input),
      );
    return { ...each, behaviour: { ...list, parameters: [...list.parameters, ...[...proven].filter(isAlike)] } };
  });
}

export function checkModel(model: StateModel, replay: Replay): StateModel {
  const trials = trialsOf(model, replay);
  // Some apps do not look at the parent: they list nothing under a missing one, and create under it.
  const isLax = model.tools.some(({ tool }) => trials.get(tool)?.some(({ isOrphan }) => isOrphan));
  const tools = model.tools.map((each) => {
    const own = trials.get(each.tool)?.filter(({ isOrphan }) => !isOrphan) ?? [];
    const parent = each.parent && isLax ? { ...each.parent, missing: null } : each.parent;
    return {
      ...each,
      parent,
      behaviour: each.behaviour && trusted(each.behaviour, own),
      checked: own.length,
      reproduced: passed(own),
    };
  });
  return { ...model, tools: withSharedPaging(tools) };
}
