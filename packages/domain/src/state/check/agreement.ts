import type { Exchange } from "../../capture/exchange.ts";
import type { Json, JsonObject } from "../../json/json.ts";
import { parseJson } from "../../json/json-text.ts";
import { distinct } from "../../lists/lists.ts";
import type { Answer } from "../../replay/call.ts";
import type { ListBehaviour, Pointer } from "../model.ts";
import { clockOf, isOwn, isSame, isScalar, itemsOf, keyOf, leavesOf, objectOr, textOf, valueAt } from "../values.ts";

const MINTED = /^(?=.*\d)[\w-]{12,}$|\d/;

/** Clocks differ from run to run. */
const isAlike = (a: Json | undefined, b: Json | undefined): boolean =>
  isSame(a, b) || (clockOf(a) !== undefined && clockOf(b) !== undefined);

function shareAlike(pointers: readonly Pointer[], agree: (pointer: Pointer) => boolean): number {
  return pointers.length === 0 ? 1 : pointers.filter(agree).length / pointers.length;
}

const pointersIn = (...values: (Json | undefined)[]): Pointer[] =>
  distinct(values.flatMap((value) => [...leavesOf(value).keys()])).filter((pointer) => !isOwn(pointer));

/** Members such as counters drift by themselves, so most of an item's must agree, not all. */
export function itemAgrees(ours: Answer, { response_body }: Exchange): boolean {
  const [given, real] = [parseJson(ours.body), parseJson(response_body)];
  return (
    shareAlike(pointersIn(given, real), (pointer) => isAlike(valueAt(given, pointer), valueAt(real, pointer))) > 0.5
  );
}

/** The same entities in the same order, and the same counts and flags around them. */
export function listAgrees(
  ours: Answer,
  exchange: Exchange,
  { itemsAt }: ListBehaviour,
  identity: readonly Pointer[],
  isOrdered: boolean,
): boolean {
  const [given, real] = [parseJson(ours.body), parseJson(exchange.response_body)];
  const keysIn = (answer: Json | undefined): string => {
    const keys = (itemsAt === null ? [] : itemsOf(answer, itemsAt)).map((item) =>
      isScalar(item)
        ? String(item)
        : keyOf(
            objectOr(item),
            identity.filter((each) => !isOwn(each)),
          ),
    );
    return (isOrdered ? keys : keys.sort()).join();
  };
  const figures = [...leavesOf(real)].filter(
    ([pointer, value]) =>
      (Number.isInteger(value) || typeof value === "boolean") && !/took|time|elapsed|duration/i.test(pointer),
  );
  return keysIn(given) === keysIn(real) && figures.every(([pointer, value]) => isAlike(valueAt(given, pointer), value));
}

/** Most of what the write changed, and all the text that it was sent and stored, must come out as recorded.
 * A plain update is not asked for the members that the app derives, such as a size or a hash. */
export function changeAgrees(
  before: JsonObject | null,
  ours: JsonObject | null,
  real: JsonObject | null,
  sent: Json | undefined,
  isAction: boolean,
): boolean {
  if (!ours || !real) return ours === real;
  const changed = pointersIn(ours, real).filter((pointer) =>
    (before && !isAction ? [ours] : [ours, real]).some(
      (each) => !isAlike(valueAt(each, pointer), valueAt(before, pointer)),
    ),
  );
  const agrees = (pointer: Pointer): boolean => {
    const [given, recorded] = [valueAt(ours, pointer), valueAt(real, pointer)];
    const isMinted =
      !before &&
      typeof given === typeof recorded &&
      typeof given !== "object" &&
      MINTED.test(textOf(given)) &&
      MINTED.test(textOf(recorded));
    return isAlike(given, recorded) || isMinted;
  };
  const texts = [...leavesOf(sent).values()].filter(
    (value): value is string => typeof value === "string" && value.length > 2,
  );
  const isLost = (text: string): boolean => {
    const holds = (entity: JsonObject | null): boolean =>
      [...leavesOf(entity).values()].some((value) => textOf(value).includes(text));
    return holds(real) && !holds(ours);
  };
  return shareAlike(changed, agrees) >= 0.5 && !texts.some(isLost);
}
