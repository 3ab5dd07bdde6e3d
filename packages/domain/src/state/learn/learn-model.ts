import { distinctBy, grouped, present } from "../../lists/lists.ts";
import type { Replay } from "../../replay/call.ts";
import type { StateModel, Step } from "../model.ts";
import { textOf, valueAt } from "../values.ts";
import { embeddingsIn } from "./embeddings.ts";
import { type Endpoint, endpointsOf, type Sample } from "./endpoints.ts";
import { type Family, familiesOf } from "./families.ts";
import { type History, historyOf } from "./history.ts";
import { learnCollection, parentsIn } from "./learn-collection.ts";
import { loreOf } from "./lore.ts";
import { deletionsIn } from "./owners.ts";
import { generalMissingReply } from "./replies.ts";
import { completeEntities } from "./start-state.ts";
import { changesByWrite, isOpaque, isQuery, mayBeQuery } from "./steps.ts";
import { relationsIn, type Topic, topicAbove } from "./topics.ts";
import { type Writer, writerOf } from "./writers.ts";

/** Where a recording has no clock of its own. */
const DEFAULT_CLOCK = Date.UTC(2025, 0);

const topicOf = ({ name, sources }: Family): Topic => ({
  name,
  stems: sources.map(({ endpoint }) => endpoint.stem),
  isUnread: false,
});

function historiesOf(
  endpoints: readonly Endpoint[],
  families: readonly Family[],
  writers: readonly Writer[],
  calls: number,
): History[] {
  const writerFor = new Map(writers.map((each) => [each.endpoint, each]));
  const writes = endpoints
    .filter((each) => !each.isRead && !mayBeQuery(each, writerFor.get(each)))
    .flatMap(({ successes }) => successes);
  const byPosition = new Map(writes.map((sample) => [sample.position, sample]));
  let last: Sample | undefined;
  const lastWrites = Array.from({ length: calls }, (_each, position) => {
    last = byPosition.get(position - 1) ?? last;
    return last;
  });
  const [writersOf, embeddingsOf] = [
    grouped(writers, ({ family }) => family),
    grouped(embeddingsIn(endpoints, families), ({ family }) => family),
  ];
  const deleted = writers.flatMap(({ intent, endpoint, family: { noun }, keys }) =>
    intent === "delete"
      ? endpoint.successes.map(({ request, position }) => ({
          noun,
          position,
          key: textOf(valueAt(request, keys.at(-1)?.input ?? "")),
        }))
      : [],
  );
  const deletions = grouped(deleted, ({ key }) => key);
  const histories = families.map((family) =>
    historyOf(family, writersOf.get(family) ?? [], embeddingsOf.get(family) ?? [], lastWrites, deletions),
  );
  histories.forEach(completeEntities);
  return histories;
}

/** The topic that each write changes, and the writes in time order. */
function writesOf(
  endpoints: readonly Endpoint[],
  writers: readonly Writer[],
  histories: readonly History[],
): { written: Map<Endpoint, Topic>; steps: Step[] } {
  const changes = changesByWrite(histories);
  const writerFor = new Map(writers.map((each) => [each.endpoint, each]));
  const opaque = new Set(histories.flatMap(({ deeds }) => deeds.filter(isOpaque).map(({ sample }) => sample)));
  const reads = endpoints.filter(({ isRead }) => isRead);
  const written = new Map<Endpoint, Topic>();
  for (const endpoint of endpoints.filter(({ isRead }) => !isRead)) {
    const writer = writerFor.get(endpoint);
    if (!writer || !isQuery(writer, changes))
      written.set(endpoint, writer ? topicOf(writer.family) : topicAbove(endpoint, reads));
  }
  const steps = [...written].flatMap(([{ successes }, { name }]) =>
    successes.map((sample) => ({
      call: sample.position,
      topic: name,
      changes: changes.get(sample.position) ?? [],
      opaque: opaque.has(sample),
    })),
  );
  // The entities of one array share its position.
  return { written, steps: distinctBy(steps, ({ call }) => call).sort((a, b) => a.call - b.call) };
}

/** What the recording suggests, before it is checked. */
export function learnModel(replay: Replay): StateModel {
  const endpoints = endpointsOf(replay);
  const families = familiesOf(endpoints);
  const writers = present(endpoints.map((each) => (each.isRead ? undefined : writerOf(each, families))));
  const histories = historiesOf(endpoints, families, writers, replay.calls.length);

  const app = {
    lore: loreOf(histories),
    deletions: deletionsIn(histories),
    missing: generalMissingReply(histories),
    counts: endpoints.filter(({ verb, isRead, isLegible }) => verb === "count" && isRead && isLegible),
  };
  const learned = histories.map((history) =>
    learnCollection(
      history,
      writers.filter(({ family }) => family === history.family),
      app,
    ),
  );
  const behaviours = new Map(learned.flatMap((each) => [...each.behaviours]));
  const parentOf = parentsIn(behaviours);

  const { written, steps } = writesOf(endpoints, writers, histories);
  // A collection that no tool writes to is a topic too, since entities can be added to it.
  const topics = new Map([...families.map(topicOf), ...written.values()].map((topic) => [topic.name, topic]));
  const collections = learned.map(({ collection }) => collection);
  const relationsOf = relationsIn([...topics.values()], { collections, steps }, replay);
  const tools = endpoints.map((endpoint) => {
    const [behaviour = null, writes = null] = [behaviours.get(endpoint), written.get(endpoint)?.name];
    const relations = relationsOf({ ...endpoint, isRead: writes === null }, writes ?? behaviour?.collection);
    return {
      tool: endpoint.key,
      writes,
      ...relations,
      parent: parentOf(endpoint),
      behaviour,
      recorded: endpoint.successes.length,
      checked: 0,
      reproduced: 0,
    };
  });
  const clock = replay.calls.reduce((latest, { exchange }) => Math.max(latest, exchange.started_at ?? 0), 0);
  return { collections, tools, steps, clock: Math.ceil(clock) || DEFAULT_CLOCK };
}
