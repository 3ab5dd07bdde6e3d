import type { StateModel, ToolModel } from "../model.ts";
import { collectionNamed } from "./world.ts";

/** A tool, with what follows from the rest of the model. */
export interface KnownTool extends ToolModel {
  readonly related: readonly string[];
  /** Some read depends on what it writes. */
  readonly isHeard: boolean;
  /** Other topics that its collection is a picture of, as a search index is. The model does not follow their writes. */
  readonly mirrors: readonly string[];
}

export function knownTools(model: StateModel): Map<string, KnownTool> {
  const { tools } = model;
  const heard = new Set(tools.flatMap((each) => (each.writes === null ? [...each.depends, ...each.mentions] : [])));
  const written = new Set(tools.map(({ writes }) => writes));
  return new Map(
    tools.map((each) => {
      const { behaviour, depends, mentions, parent, writes } = each;
      const related = [...depends, ...mentions];
      const isSingleton = behaviour?.role === "read" && behaviour.keys.length === 0;
      const mirrored = isSingleton
        ? related
        : behaviour && !written.has(behaviour.collection)
          ? [...depends, ...(parent ? [parent.collection] : [])]
          : [];
      const { name, owners = [] } = collectionNamed(model, behaviour?.collection ?? "") ?? {};
      const mirrors = mirrored.filter(
        (topic) => topic !== name && !owners.some(({ collection }) => collection === topic),
      );
      return [each.tool, { ...each, related, mirrors, isHeard: behaviour !== null || heard.has(writes ?? "") }];
    }),
  );
}
