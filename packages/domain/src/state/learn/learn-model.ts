import type { Replay } from "../../replay/call.ts";
import type { Behaviour, StateModel, Step } from "../model.ts";
import { grouped, keyOf } from "../values.ts";
import { type Endpoint, endpointsOf } from "./endpoints.ts";
import { familiesOf } from "./families.ts";
import { type History, historyOf } from "./history.ts";
import { learnCollection, withParents } from "./learn-collection.ts";
import { loreOf } from "./lore.ts";
import { completeEntities } from "./start-state.ts";
import { relationsIn, type Topic, topicAbove } from "./topics.ts";
import { type Writer, writerOf } from "./writers.ts";

/** Where a recording has no clock of its own. */
const DEFAULT_CLOCK = Date.UTC(2025, 0);

function stepsOf({ family, tracks, deeds }: History): (Step & { endpoint: Endpoint })[] {
  const changes = grouped(
    tracks.flatMap(({ row, versions }) => versions.map((version) => ({ row, version }))),
    ({ version }) => version.since,
  );
  return deeds.map(({ sample, writer, after }) => ({
    endpoint: writer.endpoint,
    call: sample.position,
    topic: family.name,
    changes: (changes.get(sample.position) ?? []).flatMap(({ row, version: { entity } }) =>
      entity === null || keyOf(entity, family.identity) !== undefined ? [[row, entity] as const] : [],
    ),
    opaque:
      !after ||
      (after.entity !== null && keyOf(after.entity, family.identity) === undefined) ||
      (writer.intent === "action" && after.lenses.length === 0),
  }));
}

/** A POST that names no entity, answers with data and changes nothing that later reads show, is a read. */
function isQuery(
  { endpoint, intent }: Writer,
  history: History,
  steps: readonly (Step & { endpoint: Endpoint })[],
): boolean {
  const { method, successes } = endpoint;
  if (
    intent !== "other" ||
    method !== "POST" ||
    successes.some(({ answer, exchange }) => answer === undefined || exchange.status !== 200)
  )
    return false;
  const last = successes.at(-1)?.position ?? 0;
  const isListedLater = history.family.sources.some(
    (each) => each.kind === "list" && (each.endpoint.successes.at(-1)?.position ?? 0) > last,
  );
  return isListedLater && steps.every((step) => step.endpoint !== endpoint || step.changes.length === 0);
}

/** What the recording suggests, before it is checked. */
export function learnModel(replay: Replay): StateModel {
  const endpoints = endpointsOf(replay);
  const families = familiesOf(endpoints);
  const writers = endpoints.flatMap((each) => (each.isRead ? undefined : writerOf(each, families)) ?? []);
  const writersOf = grouped(
    writers.map((each): Writer => (each.endpoint.isLegible ? each : { ...each, intent: "other" })),
    ({ family }) => family,
  );
  const histories = families.map((family) => historyOf(family, writersOf.get(family) ?? []));
  histories.forEach(completeEntities);

  const lore = loreOf(histories);
  const counts = endpoints.filter(({ verb, isRead, isLegible }) => verb === "count" && isRead && isLegible);
  const learned = histories.map((history) =>
    learnCollection(history, writersOf.get(history.family) ?? [], counts, lore),
  );
  const behaviours: Map<Endpoint, Behaviour> = withParents(new Map(learned.flatMap((each) => [...each.behaviours])));

  const written = new Map<Endpoint, Topic | null>();
  const steps: Step[] = [];
  for (const history of histories) {
    const { family } = history;
    const topic = { name: family.name, stems: family.sources.map(({ endpoint }) => endpoint.stem), isUnread: false };
    const own = stepsOf(history);
    for (const writer of writersOf.get(family) ?? [])
      written.set(writer.endpoint, isQuery(writer, history, own) ? null : topic);
    for (const { endpoint, ...step } of own) if (written.get(endpoint)) steps.push(step);
  }
  const reads = endpoints.filter(({ isRead }) => isRead);
  for (const endpoint of endpoints.filter((each) => !each.isRead && !written.has(each))) {
    const topic = topicAbove(endpoint, reads);
    written.set(endpoint, topic);
    for (const { position } of endpoint.successes)
      steps.push({ call: position, topic: topic.name, changes: [], opaque: true });
  }
  steps.sort((a, b) => a.call - b.call);

  // `data/add` can change a collection that no tool writes to.
  const topics = new Map<string, Topic>(
    families.map(({ name, sources }) => [
      name,
      { name, stems: sources.map(({ endpoint }) => endpoint.stem), isUnread: false },
    ]),
  );
  for (const topic of written.values()) if (topic) topics.set(topic.name, topic);
  const relationsOf = relationsIn([...topics.values()], steps, replay);
  const tools = endpoints.map((endpoint) => {
    const [behaviour = null, writes = null] = [behaviours.get(endpoint), written.get(endpoint)?.name];
    const relations = relationsOf({ ...endpoint, isRead: writes === null }, writes ?? behaviour?.collection);
    return {
      tool: endpoint.key,
      writes,
      ...relations,
      behaviour,
      recorded: endpoint.successes.length,
      checked: 0,
      reproduced: 0,
    };
  });
  const clock = replay.calls.reduce((latest, { exchange }) => Math.max(latest, exchange.started_at ?? 0), 0);
  return {
    collections: learned.map(({ collection }) => collection),
    tools,
    steps,
    clock: Math.ceil(clock) || DEFAULT_CLOCK,
  };
}
