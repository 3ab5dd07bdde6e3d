import type { Exchange } from "../capture/exchange.ts";
import { addTo } from "../lists/lists.ts";
import { recordedCalls } from "../replay/batches.ts";
import type { RecordedCall, Replay } from "../replay/call.ts";
import { requestKey } from "../replay/request-key.ts";
import { asServed, hasAnswer, inTimeOrder, withoutRefusals } from "../replay/servable.ts";

/** Another recording's calls, routed to this replay's tools. It leaves out those that a replay of it would. */
export function expectedCalls(exchanges: readonly Exchange[], { route, incidentals }: Replay): RecordedCall[] {
  const calls = inTimeOrder(exchanges.filter(hasAnswer)).flatMap((each) => recordedCalls(asServed(each), route));
  const byRequest = new Map<string, RecordedCall[]>();
  for (const each of calls) addTo(byRequest, `${each.call.method} ${requestKey(each.call, incidentals)}`, each);
  const kept = new Set([...byRequest.values()].flatMap(withoutRefusals));
  return calls.filter((each) => kept.has(each));
}
