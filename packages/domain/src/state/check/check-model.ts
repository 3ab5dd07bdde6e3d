import type { Replay } from "../../replay/call.ts";
import type { Behaviour, StateModel, Variant } from "../model.ts";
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

export function checkModel(model: StateModel, replay: Replay): StateModel {
  const trials = trialsOf(model, replay);
  const tools = model.tools.map((each) => {
    const own = trials.get(each.tool) ?? [];
    return {
      ...each,
      behaviour: each.behaviour && trusted(each.behaviour, own),
      checked: own.length,
      reproduced: passed(own),
    };
  });
  return { ...model, tools };
}
