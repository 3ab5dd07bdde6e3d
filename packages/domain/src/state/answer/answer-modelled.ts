import type { Call } from "../../replay/call.ts";
import type { Behaviour } from "../model.ts";
import type { Request } from "../request.ts";
import { answerItem, answerList } from "./answer-read.ts";
import { answerWrite } from "./answer-write.ts";
import type { Outcome } from "./locate.ts";
import type { World } from "./world.ts";

export function answerModelled(world: World, behaviour: Behaviour, request: Request, call: Call): Outcome {
  if (behaviour.role === "read") return answerItem(world, behaviour, request);
  if (behaviour.role === "list") return answerList(world, behaviour, request, call);
  return answerWrite(world, behaviour, request);
}
