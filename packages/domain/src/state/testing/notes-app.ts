import { stringifyJson } from "../../json/index.ts";
import { fingerprint } from "../../routes/words.ts";
import { exchange } from "../../testing/exchanges.ts";

const TITLES = ["Prune pears", "Order seed", "Mend fence", "Prune plums", "Count hives", "Clean press", "Paint gate"];
const START = Date.UTC(2026, 0, 1);

/**
 * A small real app. Each operation changes its notes, and gives the call and answer in the style;
 * nothing where the style has none.
 */
export function notesApp(style) {
  const key = style.namedByCaller ? "name" : "id";
  let [made, writes] = [0, 0];
  const newKey = (number) =>
    style.namedByCaller
      ? `note-${String(number).padStart(3, "0")}`
      : style.randomIds
        ? `r1${fingerprint(`a${number}`)}${fingerprint(`${number}b`)}`
        : number;
  const make = (fields, id = newKey(made + 1)) => ({
    [key]: id,
    ...{ status: "open", stars: 0, ...fields },
    ...(!style.hasNoClock && { created: new Date(START + made * 1000).toISOString() }),
  });
  const notes = TITLES.map((title, index) => {
    const note = make({ title, status: index % 3 === 1 ? "done" : "open", stars: (index * 5) % 7 });
    made++;
    return note;
  });
  const find = (id) => notes.find((note) => note[key] === id);
  const written = (call, change) => {
    if (!call || call.status >= 300) return call;
    change();
    writes++;
    return call;
  };
  return {
    /** The key of the note that was made as number `number`, or of one that never was. */
    keyOf: newKey,
    read: (id) => style.read(id, find(id)),
    list({ size, page, status, text } = {}) {
      const all = notes.filter(
        (note) => (!status || note.status === status) && (!text || note.title.toLowerCase().includes(text)),
      );
      if (style.newestFirst) all.reverse();
      return style.list(
        { size, page, status, text },
        size ? all.slice((page - 1) * size, page * size) : all,
        all.length,
      );
    },
    create(fields, id) {
      const note = make(fields, id);
      return written(style.create(fields, note, writes), () => notes.push(note) && made++);
    },
    update: (id, fields) =>
      written(style.update(id, fields, find(id) && { ...find(id), ...fields }, writes), () =>
        Object.assign(find(id), fields),
      ),
    remove: (id) =>
      written(style.remove(id, find(id), writes), () => find(id) && notes.splice(notes.indexOf(find(id)), 1)),
  };
}

function exchangeOf({ request, got, status, sent, headers }) {
  const isEmpty = got === undefined;
  return exchange(request, {
    sent,
    status,
    response_body: isEmpty ? "" : stringifyJson(got),
    response_headers: { ...(!isEmpty && { "content-type": "application/json" }), ...headers },
    ...(isEmpty && { bodiless: true, content_type: null, answer: "other" }),
  });
}

/** A good recording of the app: it lists, pages, filters, reads, misses, and reads back after each write. */
export function tourOf(style) {
  const app = notesApp(style);
  const { keyOf } = app;
  const steps = [
    () => app.list(),
    ...[1, 2, 3].map((page) => () => app.list({ size: 3, page })),
    () => app.list({ status: "done" }),
    () => app.list({ text: "prune" }),
    ...(style.listsKeys ? [1, 2, 3, 4, 5, 6, 7, 99] : [1, 2, 99]).map((number) => () => app.read(keyOf(number))),
    () => app.create({ title: "Wash jars", status: "done", stars: 2 }),
    () => app.read(keyOf(8)),
    () => app.create({ title: "Sort apples" }),
    () => app.read(keyOf(9)),
    () => app.list(),
    () => app.update(keyOf(8), { title: "Dry jars" }),
    () => app.read(keyOf(8)),
    () => app.update(keyOf(2), { stars: 9 }),
    () => app.read(keyOf(2)),
    () => app.remove(keyOf(9)),
    () => app.read(keyOf(9)),
    () => app.remove(keyOf(3)),
    () => app.remove(keyOf(3)),
    () => app.list(),
  ];
  return steps.flatMap((step) => {
    const call = step();
    return call ? [exchangeOf(call)] : [];
  });
}
