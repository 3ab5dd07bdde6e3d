// The app that every server stands in for: 50 kinds of item, each answer about 2 KB.
export const KINDS = Array.from(
  { length: 50 },
  (_, index) => `kind${"abcdefghij"[index % 10]}${"klmno"[Math.floor(index / 10)]}s`,
);

const kindOf = (index) => KINDS[index % KINDS.length];
const idOf = (index) => Math.floor(index / KINDS.length) + 1;

const item = (index) => ({
  id: idOf(index),
  name: `Item ${index}`,
  kind: kindOf(index),
  lines: Array.from({ length: 20 }, (_, line) => ({
    line,
    text: "Some words that fill the answer. ".repeat(2),
    open: true,
  })),
});

export const pathOf = (index) => `/${kindOf(index)}/${idOf(index)}`;
export const answerOf = (index) => JSON.stringify(item(index));

const entry = (method, path, status, text, postData) => ({
  request: { method, url: `https://app.example${path}`, postData },
  response: { status, content: { mimeType: "application/json", text } },
});

/** Reads of `count` items, and one update. */
export function recording(count) {
  const reads = Array.from({ length: count }, (_, index) => entry("GET", pathOf(index), 200, answerOf(index)));
  const sent = { mimeType: "application/json", text: '{"name":"Renamed"}' };
  const update = entry("PATCH", pathOf(0), 200, JSON.stringify({ ...item(0), name: "Renamed" }), sent);
  return JSON.stringify({ log: { entries: [...reads, update] } });
}
