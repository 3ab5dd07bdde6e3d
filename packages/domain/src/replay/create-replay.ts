import type { Exchange } from "../capture/exchange.ts";
import { addTo } from "../lists/lists.ts";
import type { Tool } from "../manifest/manifest.ts";
import { recordedCalls } from "./batches.ts";
import { learnCacheBusters } from "./cache-busters.ts";
import type { Answer, Incidentals, RecordedCall, Replay, RoutedCall } from "./call.ts";
import { learnCredentialNames } from "./credential-names.ts";
import { requestKey } from "./request-key.ts";
import { createRouter } from "./router.ts";
import { withCallersIds } from "./rpc-id.ts";
import { asServed, hasAnswer, inTimeOrder, withoutRefusals } from "./servable.ts";
import { decidingLine, nearestRoutes, observedRequests, unobservedAnswer } from "./unobserved.ts";
import { decidingHeaders, sameVariant } from "./variants.ts";

const NO_MATCHES: readonly RecordedCall[] = [];

/** The recorded calls of one tool, or of one path that is no tool. */
interface Endpoint {
  readonly byRequest: Map<string, RecordedCall[]>;
  readonly decidingHeaders: Set<string>;
}

const endpointKey = (call: RoutedCall): Tool | string => call.tool ?? `${call.method} ${call.path}`;

function indexCalls(calls: readonly RecordedCall[], incidentals: Incidentals): Map<Tool | string, Endpoint> {
  const endpoints = new Map<Tool | string, Endpoint>();
  for (const recorded of calls) {
    const endpoint = endpoints.get(endpointKey(recorded.call)) ?? { byRequest: new Map(), decidingHeaders: new Set() };
    endpoints.set(endpointKey(recorded.call), endpoint);
    addTo(endpoint.byRequest, requestKey(recorded.call, incidentals), recorded);
  }
  for (const endpoint of endpoints.values()) {
    for (const [key, all] of endpoint.byRequest) {
      if (all.length === 1) continue;
      const repeats = withoutRefusals(all);
      endpoint.byRequest.set(key, repeats);
      for (const name of decidingHeaders(repeats)) endpoint.decidingHeaders.add(name);
    }
  }
  return endpoints;
}

function recordedAnswer(call: RoutedCall, { exchange }: RecordedCall): Answer {
  return {
    basis: "recorded",
    status: exchange.status,
    headers: exchange.response_headers,
    body: withCallersIds(exchange.response_body ?? "", exchange.request_body, call.body),
    encoding: exchange.response_encoding,
  };
}

/** The exchanges are those of the tools' origin: the tools' own, and any others that plain HTTP should answer. */
export function createReplay(tools: readonly Tool[], exchanges: readonly Exchange[]): Replay {
  const route = createRouter(tools, exchanges);
  const answered = inTimeOrder(exchanges.filter(hasAnswer)).flatMap((each) => recordedCalls(asServed(each), route));
  const incidentals = {
    isCacheBuster: learnCacheBusters(exchanges),
    isCredential: learnCredentialNames(answered.map(({ call }) => call)),
  };
  const endpoints = indexCalls(answered, incidentals);
  const kept = new Set([...endpoints.values()].flatMap(({ byRequest }) => [...byRequest.values()].flat()));
  return {
    calls: answered.filter((each) => kept.has(each)),
    incidentals,
    route,
    decidingHeaders: (tool) => [...(endpoints.get(tool)?.decidingHeaders ?? [])],
    matches(call) {
      const endpoint = endpoints.get(endpointKey(call));
      const repeats = endpoint?.byRequest.get(requestKey(call, incidentals));
      return endpoint && repeats ? sameVariant(call, repeats, endpoint.decidingHeaders) : NO_MATCHES;
    },
    answer: recordedAnswer,
    unobserved(call, message) {
      const endpoint = endpoints.get(endpointKey(call));
      const lineOf = (each: RoutedCall): string => decidingLine(each, endpoint?.decidingHeaders ?? [], incidentals);
      const observed = endpoint ? observedRequests(endpoint.byRequest.values(), lineOf) : nearestRoutes(call, tools);
      return unobservedAnswer({ message, request: lineOf(call), tool: call.tool?.name, observed });
    },
  };
}
