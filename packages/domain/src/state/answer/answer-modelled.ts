import type { Call } from "../../replay/call.ts";
import type { Parent, ToolModel } from "../model.ts";
import type { Request } from "../request.ts";
import { answerItem, answerList } from "./answer-read.ts";
import { answerWrites } from "./answer-write.ts";
import { answerMissing, locate, type Outcome } from "./locate.ts";
import type { World } from "./world.ts";

/** The not-found answer for a call under a parent that does not exist. */
function answerOrphan(world: World, parent: Parent, request: Request): Outcome | undefined {
  const outcome = parent.missing && !locate(world, parent, request) ? answerMissing(world, parent, request) : undefined;
  return outcome && "answer" in outcome ? outcome : undefined;
}

export function answerModelled(
  world: World,
  { parent, behaviour }: Pick<ToolModel, "parent" | "behaviour">,
  request: Request,
  call: Call,
): Outcome | undefined {
  const orphaned = parent ? answerOrphan(world, parent, request) : undefined;
  if (orphaned || !behaviour) return orphaned;
  if (behaviour.role === "read") return answerItem(world, behaviour, request);
  if (behaviour.role === "list") return answerList(world, behaviour, request, call);
  return answerWrites(world, behaviour, request);
}
