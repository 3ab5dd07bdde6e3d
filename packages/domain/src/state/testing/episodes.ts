import { parseJson, stringifyJson } from "../../json/index.ts";
import { createReplay } from "../../replay/index.ts";
import { call, manifestOf } from "../../replay/testing/recording.ts";
import { numbered } from "../../testing/exchanges.ts";
import { learnState, openState } from "../index.ts";

/** Learns from the exchanges. The model goes through its text, as a bundle's does. */
export function modelling(exchanges) {
  const { tools } = manifestOf(exchanges);
  const replay = createReplay(tools, numbered(exchanges));
  const model = parseJson(stringifyJson(learnState(tools, replay)));
  const open = openState(model, replay);
  function start() {
    const state = open();
    const send = (...request) => {
      const answer = state.answer(replay.route(call(...request)));
      return { ...answer, json: parseJson(answer.body) };
    };
    return Object.assign(send, { snapshot: state.snapshot, add: state.add });
  }
  return { model, start };
}

/** One episode, as a function that takes what `call` does. */
export const episodeOf = (...exchanges) => modelling(exchanges).start();
