import type { HeaderMap } from "../capture/exchange.ts";
import type { RecordedCall, RoutedCall } from "./call.ts";

const NEGOTIATING = /^accept$|version$/;
const ANY_JSON = /^(?:\*\/\*|application\/json)?(?:;(?:q|charset)=[^;]*)*$/;

/** An `Accept` counts by its first choice; asking for JSON, or for anything, is like not asking. */
export function choiceIn(headers: HeaderMap, name: string): string {
  const value = headers[name] ?? "";
  if (name !== "accept") return value;
  const first = (value.split(",", 1)[0] ?? "").replaceAll(" ", "").toLowerCase();
  return ANY_JSON.test(first) ? "" : first;
}

/** The headers that, within these repeats of one request, differed where the answer did too. */
export function decidingHeaders(repeats: readonly RecordedCall[]): Set<string> {
  const names = new Set<string>();
  repeats.forEach(({ call, exchange }, index) => {
    const earlier = repeats[index - 1];
    if (!earlier || earlier.exchange.response_body === exchange.response_body) return;
    for (const name in { ...earlier.call.headers, ...call.headers }) {
      if (NEGOTIATING.test(name) && choiceIn(call.headers, name) !== choiceIn(earlier.call.headers, name))
        names.add(name);
    }
  });
  return names;
}

/** A call that makes no choice gets the repeats that made none, or else those that chose as the first did. */
export function sameVariant(
  call: RoutedCall,
  repeats: readonly RecordedCall[],
  headers: Iterable<string>,
): readonly RecordedCall[] {
  let kept = repeats;
  for (const name of headers) {
    const choosing = (choice: string): RecordedCall[] =>
      kept.filter((each) => choiceIn(each.call.headers, name) === choice);
    const choice = choiceIn(call.headers, name);
    const same = choosing(choice);
    kept = same.length > 0 || choice !== "" ? same : choosing(choiceIn(kept[0]?.call.headers ?? {}, name));
  }
  return kept;
}
