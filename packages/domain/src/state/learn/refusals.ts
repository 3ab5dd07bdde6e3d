import { present } from "../../lists/lists.ts";
import { addressesOf } from "../answer/locate.ts";
import type { Creation, Pointer } from "../model.ts";
import { below, isSame, leavesOf, meets, objectOr, valueAt } from "../values.ts";
import { type Sample, spread } from "./endpoints.ts";
import { addressShapes } from "./families.ts";
import type { History } from "./history.ts";
import { replyOf } from "./replies.ts";
import { entityBefore } from "./track.ts";
import { sentIn, type Writer } from "./writers.ts";

const MOST_REFUSALS = 10;
const UNIQUE_NAME = /name|title|slug|key|email|login|url|path|code|id$/i;

/** The member whose sent value another entity already had. */
function duplicateIn({ tracks, family }: History, writer: Writer, sample: Sample): Creation["unique"] {
  const [scope = []] = addressesOf(writer.keys, sample.request);
  const keys = addressShapes(family).flat();
  const sent = [...leavesOf(sentIn(writer, sample.request), "", 2)]
    .filter(
      ([member, value]) =>
        keys.includes(member) ||
        (typeof value === "string" && value !== "" && UNIQUE_NAME.test(member) && !/_id$|Id$/.test(member)),
    )
    .sort(([a], [b]) => Number(keys.includes(b)) - Number(keys.includes(a)));
  const entities = present(tracks.map((track) => entityBefore(track, sample.position))).filter((entity) =>
    meets(entity, scope),
  );
  if (writer.intent === "update" && [409, 412].includes(sample.exchange.status) && entities.length > 0)
    return [{ members: scope.map(([member]) => member), refusal: replyOf([{ sample, facts: sample.request }]) }];
  for (const [member, value] of sent) {
    if (!entities.some((entity) => isSame(valueAt(entity, member), value))) continue;
    const shape = addressShapes(family).find((members) => members.at(-1) === member);
    if (!shape && keys.includes(member)) continue;
    const refusal = replyOf([{ sample, facts: sample.request }]);
    return [{ members: shape ?? [...scope.map(([each]) => each), member], refusal }];
  }
  return [];
}

/** The one input that every accepted request had, and this one lacked. */
function lackingIn({ endpoint, echo }: Writer, sample: Sample): Creation["required"] {
  const inputsIn = ({ request }: Sample): Pointer[] =>
    Object.keys(objectOr(valueAt(request, echo.from))).map((name) => below(echo.from, name));
  const [first] = endpoint.successes;
  const lacking = (first ? inputsIn(first) : []).filter(
    (input) =>
      valueAt(sample.request, input) === undefined &&
      endpoint.successes.every(({ request }) => valueAt(request, input) !== undefined),
  );
  const named = lacking.filter((input) =>
    sample.exchange.response_body?.toLowerCase().includes(input.slice(echo.from.length + 1).toLowerCase()),
  );
  // A refusal that quotes what was sent is about that, not about what was left out.
  const quotes = [...leavesOf(sample.request.body).values()].some(
    (value) => typeof value === "string" && value.length > 2 && sample.exchange.response_body?.includes(value),
  );
  const [input, other] = named.length > 0 || quotes ? named : lacking;
  const refusal = replyOf([{ sample, facts: sample.request }]);
  return input !== undefined && other === undefined && refusal ? [{ input, refusal }] : [];
}

export const refusesItsAddress = ({ keys }: Writer, { unique }: Creation): boolean =>
  unique.some(
    ({ members, refusal }) => refusal && members.every((member) => keys.some((key) => key.members.includes(member))),
  );

export function refusalsOf(history: History, writer: Writer): Pick<Creation, "unique" | "required"> {
  const refused = spread(
    writer.endpoint.samples.filter(({ exchange: { status } }) => [400, 403, 409, 412, 422, 500].includes(status)),
    MOST_REFUSALS,
  );
  const required = refused.map((sample) =>
    [400, 422].includes(sample.exchange.status) ? lackingIn(writer, sample) : [],
  );
  const duplicates = refused.flatMap((sample, index) =>
    required[index]?.length ? [] : duplicateIn(history, writer, sample),
  );
  const keys = addressShapes(history.family).map((members) => ({ members, refusal: null }));
  return { unique: [...duplicates, ...keys], required: required.flat() };
}
