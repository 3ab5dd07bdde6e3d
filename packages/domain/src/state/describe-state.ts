import type { JsonObject } from "../json/json.ts";
import { distinct } from "../lists/lists.ts";
import type { ToolSupport } from "./episode-state.ts";
import type { Behaviour, Binding, ListBehaviour, Parameter, StateModel, ToolModel, WriteBehaviour } from "./model.ts";
import { isToolName } from "./request.ts";

function adviceFor({ behaviour, writes, recorded, checked, reproduced }: ToolModel, model: StateModel): string | null {
  if (recorded === 0) return "Record a call to it that succeeds, with its answer's body.";
  if (!behaviour) {
    if (checked > 0)
      return `The model reproduced ${reproduced} of its ${checked} checked calls. Record it again while nothing else changes the app.`;
    return writes === null
      ? "Record it with every input that agents need: only those are answered."
      : "Read the item that it changes just before and just after it.";
  }
  const isListed = model.collections.some(({ name, listed }) => name === behaviour.collection && listed.length > 0);
  if (behaviour.role === "list") return isListed ? null : "Record this list to its last page.";
  if (behaviour.role === "create" || behaviour.role === "upsert" || behaviour.keys.length === 0) return null;
  if (!behaviour.missing) return "Record a call for an item that does not exist.";
  return isListed ? null : `Record a list of all of "${behaviour.collection}".`;
}

function supportOf(tool: ToolModel, model: StateModel): ToolSupport {
  const support = tool.behaviour ? "modelled" : tool.recorded > 0 ? "replayed" : "unsupported";
  return { tool: tool.tool, support, advice: adviceFor(tool, model) };
}

const toolsIn = (model: StateModel): ToolModel[] => model.tools.filter(({ tool }) => isToolName(tool));

export const toolSupport = (model: StateModel): ToolSupport[] => toolsIn(model).map((tool) => supportOf(tool, model));

const spellParameter = (input: string, parameter: Parameter): string =>
  `${input}: ${parameter.kind === "filter" ? `${parameter.member ?? "any text"} ${parameter.test}` : parameter.kind}`;

function listMechanisms({ parameters, pageSize, variants }: ListBehaviour): string[] {
  return [
    ...parameters.map(([input, parameter]) => spellParameter(input, parameter)),
    ...(pageSize === null ? [] : [`pages of ${pageSize}`]),
    ...variants.flatMap(({ order, where, inputs }) => [
      ...(order && "member" in order ? [`ordered by ${order.member}${order.descending ? ", descending" : ""}`] : []),
      ...where.map(([member, text]) => `only ${member} = ${text}${inputs && ` with ${inputs}`}`),
    ]),
  ];
}

function writeMechanisms({ role, create, update }: WriteBehaviour): string[] {
  return [
    ...(create?.moulds.flatMap(({ keys }) => keys).map(([member, source]) => `${member}: ${source.kind}`) ?? []),
    ...(create?.unique.flatMap(({ members, refusal }) =>
      refusal ? [`refuses a duplicate ${members.join(", ")}`] : [],
    ) ?? []),
    ...(create?.required.map(({ input }) => `requires ${input}`) ?? []),
    ...(update
      ? [role === "delete" ? "soft delete" : update.mode, ...update.effects.map(({ member }) => `sets ${member}`)]
      : []),
  ];
}

function mechanismsOf(behaviour: Behaviour): string[] {
  if (behaviour.role === "list") return listMechanisms(behaviour);
  const missing = behaviour.missing && behaviour.role !== "create" ? [`not found: ${behaviour.missing.status}`] : [];
  return behaviour.role === "read" ? missing : [...writeMechanisms(behaviour), ...missing];
}

function roleOf(behaviour: Behaviour | null): string {
  if (behaviour?.role === "list" && behaviour.itemsAt === null) return "count";
  return behaviour?.role === "read" && behaviour.keys.length === 0 ? "singleton" : (behaviour?.role ?? "other");
}

const spellKey = ({ input, members }: Binding): JsonObject => ({ input, members });

/** The model as people and agents read it. */
export function describeState(model: StateModel): JsonObject {
  return {
    kind: "environment-state",
    collections: model.collections.map(({ name, identity, rows, listed }) => ({
      name,
      keys: identity,
      complete: listed.some((part) => part.length === 0),
      entities: rows.filter((row) => row !== null),
    })),
    tools: toolsIn(model).map((each) => ({
      ...supportOf(each, model),
      role: roleOf(each.behaviour),
      collection: each.behaviour?.collection ?? null,
      keys: each.behaviour?.keys.map(spellKey) ?? [],
      mechanisms: each.behaviour ? distinct(mechanismsOf(each.behaviour)) : [],
      checked: each.checked,
      reproduced: each.reproduced,
    })),
  };
}
