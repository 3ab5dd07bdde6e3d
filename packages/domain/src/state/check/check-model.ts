import { grouped, present } from "../../lists/lists.ts";
import type { Replay } from "../../replay/call.ts";
import { collectionNamed } from "../answer/world.ts";
import { membersIn } from "../learn/list-parameters.ts";
import type { Behaviour, Parameter, Pointer, StateModel, Variant } from "../model.ts";
import { isMostly } from "../values.ts";
import { type Trial, trialsOf } from "./trials.ts";

const passed = (trials: readonly Trial[]): number => trials.filter(({ agrees }) => agrees).length;
const holds = (trials: readonly Trial[]): boolean => isMostly(trials, ({ agrees }) => agrees);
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
  // Unexplained inputs that never work take the blame first, then the parameter that fails most, so that
  // neither drags down those that it was used with.
  const working = new Set(["", ...trials.flatMap(({ agrees, variant }) => (agrees ? [variant] : []))]);
  let [parameters, left] = [behaviour.parameters, trials.filter(({ variant }) => working.has(variant))];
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

/** The same meaning for a list whose entities have these members. */
function carriedOver(parameter: Parameter, members: readonly Pointer[]): Parameter | undefined {
  if (parameter.kind === "sort") return { ...parameter, members };
  if (parameter.kind === "filter")
    return parameter.member === null || members.includes(parameter.member) ? parameter : undefined;
  return parameter.kind === "cursor" ? undefined : parameter;
}

/** An app pages, sorts and filters all its lists alike, so a list also takes the inputs that it never met and others reproduced. */
function withSharedInputs(model: StateModel, trials: ReadonlyMap<string, readonly Trial[]>): StateModel {
  const lists = model.tools.flatMap(({ behaviour }) => (behaviour?.role === "list" ? [behaviour] : []));
  const proven = grouped(lists, ({ itemsAt }) => itemsAt === "");
  const shared = new Map(
    [...proven].map(([isBare, some]) => [isBare, new Map(some.flatMap(({ parameters }) => parameters))]),
  );
  const tools = model.tools.map((each) => {
    const list = each.behaviour;
    if (list?.role !== "list" || list.keyAs !== undefined || list.itemsAt === null) return each;
    const members = membersIn(present(collectionNamed(model, list.collection)?.rows ?? []));
    const met = new Set([
      ...list.parameters.map(([input]) => input),
      ...(trials.get(each.tool) ?? []).flatMap(({ inputs }) => inputs),
    ]);
    const taken = [...(shared.get(list.itemsAt === "") ?? [])].flatMap(([input, parameter]) => {
      const carried = met.has(input) ? undefined : carriedOver(parameter, members);
      return carried ? [[input, carried] as const] : [];
    });
    return { ...each, behaviour: { ...list, parameters: [...list.parameters, ...taken] } };
  });
  return { ...model, tools };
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
  return withSharedInputs({ ...model, tools }, trials);
}
