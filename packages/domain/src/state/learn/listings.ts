import { isJsonArray, type Json, type JsonObject } from "../../json/json.ts";
import { distinctBy, grouped } from "../../lists/lists.ts";
import { queryOf } from "../answer/list-query.ts";
import type { Row } from "../answer/table.ts";
import { type Inputs, inputsOf, spellInputs } from "../request.ts";
import { itemsOf, meets, valueAt } from "../values.ts";
import { type Sample, spread } from "./endpoints.ts";
import type { History } from "./history.ts";
import type { Source } from "./sources.ts";
import { entityBefore } from "./track.ts";

const [FEWEST_LISTINGS, MOST_LISTINGS] = [4, 60];
/** Each trial of a mechanism looks at about this many rows, however large the collection. */
const ROWS_A_TRIAL = 20_000;

/** A recorded list, with the rows that it could have shown. */
export interface Listing {
  readonly sample: Sample;
  readonly inputs: Inputs;
  readonly items: readonly Json[];
  readonly shown: readonly Row[];
  readonly candidates: readonly Row[];
}

/** Samples with each set of inputs come first, so that every parameter is among those that are kept. */
function varied(samples: readonly Sample[], rows: number): Sample[] {
  const most = Math.max(FEWEST_LISTINGS, Math.min(MOST_LISTINGS, Math.floor(ROWS_A_TRIAL / (rows + 1))));
  const requests = distinctBy(
    samples,
    ({ request, exchange }) => `${spellInputs(inputsOf(request))} ${exchange.response_body?.length}`,
  );
  const kinds = grouped(requests, ({ request }) => [...inputsOf(request).keys()].sort().join("&"));
  const share = Math.ceil(most / (kinds.size || 1));
  const all = [...kinds.values()];
  const chosen =
    all.flat().length <= most ? all.flat() : all.slice(0, MOST_LISTINGS).flatMap((each) => spread(each, share));
  return chosen.sort((a, b) => a.position - b.position);
}

export function listingsOf({ tracks, shown }: History, source: Source): Listing[] {
  const isList = ({ answer }: Sample): boolean => answer !== undefined && isJsonArray(valueAt(answer, source.at) ?? []);
  const listings = varied(source.endpoint.successes.filter(isList), tracks.length).map((sample) => {
    const inputs = inputsOf(sample.request);
    const { scope } = queryOf({ keys: source.keys, parameters: [], pageSize: null }, inputs);
    const rowsOf = (some: typeof tracks): Row[] =>
      some.flatMap((track) => {
        const entity: JsonObject | null = entityBefore(track, sample.position);
        return entity && meets(entity, scope) ? [[track.row, entity] as const] : [];
      });
    const items = itemsOf(sample.answer, source.at);
    return { sample, inputs, items, shown: rowsOf(shown.get(sample) ?? []), candidates: rowsOf(tracks) };
  });
  // Items with no key, or under another parent, are none that the model could have listed.
  return listings.filter(({ items, shown: rows }) => items.length === rows.length);
}
