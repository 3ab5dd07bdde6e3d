import type { Exchange } from "../../../capture/index.ts";
import { EMPTY, project } from "../../../manifest/testing/project.ts";
import { exchange } from "../../../testing/exchanges.ts";
import { TEMPLATE_RULES } from "../../index.ts";

/**
 * A request with braces around each identifier, as in `GET /users/{birch}`, then its JSON answer or a bare status,
 * then anything else about the exchange.
 */
export type MarkedCall = readonly [request: string, answer?: unknown, more?: Partial<Exchange> & { sent?: unknown }];

const MARKED = /\{([^}]*)\}/g;

/** A list with one item for each of the words. */
export const each = (member: string, values: string, rest: object = {}) =>
  values.split(" ").map((value) => ({ [member]: value, ...rest }));

function answerOf(answer: unknown) {
  if (typeof answer !== "number") return { got: answer };
  return answer < 300 ? { ...EMPTY, status: answer, response_body: null } : { status: answer, got: { error: "no" } };
}

export const recordingOf = (calls: readonly MarkedCall[]) =>
  calls.map(([request, answer, more]) => exchange(request.replace(MARKED, "$1"), { ...answerOf(answer), ...more }));

export const manifestOf = (calls: readonly MarkedCall[]) =>
  project(recordingOf(calls), { template_rules: TEMPLATE_RULES }).result;

/** Each call whose template does not have its parameters just where the braces are, with the template it got. */
export function misjudged(calls: readonly MarkedCall[]) {
  const { tools, excluded } = manifestOf(calls);
  return calls.flatMap(([request], ordinal) => {
    const group = [...tools, ...excluded].find(({ record_ordinals }) => record_ordinals.includes(ordinal));
    const got = `${group?.method} ${group?.path_template}`;
    return got.replace(MARKED, "{}") === request.replace(MARKED, "{}") ? [] : [`${request} gave ${got}`];
  });
}
