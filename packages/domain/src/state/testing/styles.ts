// Ways in which real APIs spell the same five operations on one collection of notes.

export const json = (request, got, status = 200, more = {}) => ({ request, got, status, ...more });
const empty = (request, status, more = {}) => json(request, undefined, status, more);

const query = (pairs) => {
  const given = Object.entries(pairs).filter(([, value]) => value !== undefined);
  return given.length === 0 ? "" : `?${given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&")}`;
};
const offsetOf = ({ size, page }) => page && (page - 1) * size;

/** The usual routes, for a style that differs in its answers. */
const rest = (base, { wrap = (note) => note, send = (fields) => fields, missing, status = 404 }) => {
  const found = (request, note, key, more = {}) =>
    note ? json(request, wrap(note), 200, more) : json(request, missing(key), status, more);
  return {
    read: (key, note) => found(`GET ${base}/${key}`, note, key),
    create: (fields, note) => json(`POST ${base}`, wrap(note), 201, { sent: send(fields) }),
    update: (key, fields, note) => found(`PATCH ${base}/${key}`, note, key, { sent: send(fields) }),
    remove: (key, note) => (note ? empty(`DELETE ${base}/${key}`, 204) : found(`DELETE ${base}/${key}`, note, key)),
  };
};

const plain = {
  ...rest("/notes", { missing: (key) => ({ error: `No note ${key}` }) }),
  list: ({ size, page, status, text }, notes, total) =>
    json(`GET /notes${query({ per_page: size, page, status, q: text })}`, notes, 200, {
      headers: { "x-total-count": String(total) },
    }),
};

const withUrl = (note) => ({ url: `https://app.example/api/notes/${note.id}/`, ...note });
const hyperlinked = {
  ...rest("/api/notes", { wrap: withUrl, missing: () => ({ detail: "Not found." }) }),
  newestFirst: true,
  list({ size, page, status, text }, notes, count) {
    const target = (at) => `/api/notes${query({ page_size: size, page: at, status, search: text })}`;
    const next = page * size < count ? target(page + 1) : null;
    return json(`GET ${target(page)}`, {
      count,
      next,
      previous: page > 1 ? target(page - 1) : null,
      results: notes.map(withUrl),
    });
  },
};

const resource = ({ id, ...attributes }) => ({
  type: "notes",
  id: String(id),
  attributes,
  links: { self: `/v1/notes/${id}` },
});
const jsonApi = {
  ...rest("/v1/notes", {
    wrap: (note) => ({ data: resource(note) }),
    send: (attributes) => ({ data: { type: "notes", attributes } }),
    missing: (key) => ({ errors: [{ status: "404", detail: `notes ${key} does not exist` }] }),
  }),
  list: (asked, notes, total) =>
    json(
      `GET /v1/notes${query({ "page[limit]": asked.size, "page[offset]": offsetOf(asked), "filter[status]": asked.status, "filter[search]": asked.text })}`,
      { data: notes.map(resource), meta: { total } },
    ),
};

const inTable = (note) => ({ collectionName: "notes", ...note });
const tables = {
  ...rest("/api/collections/notes/records", {
    wrap: inTable,
    missing: () => ({ code: 404, message: "Not found.", data: {} }),
  }),
  randomIds: true,
  list({ size, page, status, text }, notes, totalItems) {
    const filter =
      [status && `status='${status}'`, text && `title~'${text}'`].filter(Boolean).join(" && ") || undefined;
    const perPage = size ?? 30;
    return json(`GET /api/collections/notes/records${query({ perPage: size, page, filter })}`, {
      ...{ page: page ?? 1, perPage, totalItems, totalPages: Math.ceil(totalItems / perPage) },
      items: notes.map(inTable),
    });
  },
};

const guarded = {
  ...rest("/items/notes", {
    wrap: (data) => ({ data, permissions: { write: ["account:admin"] } }),
    send: (data) => ({ data }),
    missing: () => ({ errors: [{ message: "Forbidden" }] }),
    status: 403,
  }),
  randomIds: true,
  list: (asked, data) =>
    json(
      `GET /items/notes${query({ limit: asked.size, offset: offsetOf(asked), "filter[status][_eq]": asked.status, search: asked.text })}`,
      { data },
    ),
};

const gone = (request, key, more) =>
  json(request, { code: "NOT_FOUND", message: `Note id=${key} not found` }, 404, more);
const verbs = {
  read: (key, note) =>
    note ? json(`GET /rpc/notes/get?note_id=${key}`, { note }) : gone(`GET /rpc/notes/get?note_id=${key}`, key),
  create: (sent, note) => json("POST /rpc/notes/create", { note_id: note.id }, 200, { sent }),
  update: (id, fields, note) =>
    note
      ? json("POST /rpc/notes/update", {}, 200, { sent: { id, ...fields } })
      : gone("POST /rpc/notes/update", id, { sent: { id, ...fields } }),
  remove: (id, note) =>
    note
      ? json("POST /rpc/notes/delete", {}, 200, { sent: { id } })
      : gone("POST /rpc/notes/delete", id, { sent: { id } }),
  list: (asked, notes, total_entries) =>
    json("POST /rpc/notes/search", { notes, total_entries }, 200, {
      sent: {
        limit: asked.size,
        offset: offsetOf(asked),
        where: { status: asked.status && { in: [asked.status] }, title: asked.text && { like: asked.text } },
      },
    }),
};

const located = {
  ...plain,
  create: (sent, note) => empty("POST /notes", 201, { sent, headers: { location: `/notes/${note.id}` } }),
  update: (key, sent, note) => (note ? empty(`PATCH /notes/${key}`, 204, { sent }) : plain.update(key, sent, note)),
};

const lacking = (request, more) => json(request, { error: "Object Not Found" }, 404, more);
const named = {
  namedByCaller: true,
  read: (key, note) =>
    note ? json(`GET /api/notes/main/${key}`, { space: "main", ...note }) : lacking(`GET /api/notes/main/${key}`),
  create: (sent, note) => empty(`PUT /api/notes/main/${note.name}`, 201, { sent }),
  update: (key, sent, note) => (note ? empty(`PUT /api/notes/main/${key}`, 204, { sent }) : undefined),
  remove: (key, note) =>
    note ? empty(`DELETE /api/notes/main/${key}`, 204) : lacking(`DELETE /api/notes/main/${key}`),
  list: ({ size, status, text }, notes) =>
    size || status || text
      ? undefined
      : json(
          "GET /api/notes",
          notes.map((note) => ({ space: "main", ...note })),
        ),
};

const leased = (data) => ({ lease_duration: 0, renewable: false, data, warnings: null });
const keyValue = {
  namedByCaller: true,
  read(key, note) {
    const { name: _name, ...data } = note ?? {};
    return note ? json(`GET /v1/notes/${key}`, leased(data)) : json(`GET /v1/notes/${key}`, { errors: [] }, 404);
  },
  create: (sent, note) => empty(`POST /v1/notes/${note.name}`, 204, { sent }),
  update: (key, sent, note) => (note ? empty(`POST /v1/notes/${key}`, 204, { sent }) : undefined),
  remove: (key) => empty(`DELETE /v1/notes/${key}`, 204),
  list: ({ size, status, text }, notes) =>
    size || status || text
      ? undefined
      : json("GET /v1/notes?list=true", leased({ keys: notes.map(({ name }) => name) })),
  listsKeys: true,
};

const task = (type, writes) => ({ taskUid: 40 + writes, status: "enqueued", type });
const queued = {
  ...rest("/indexes/notes/documents", { missing: (key) => ({ message: `Document \`${key}\` not found.` }) }),
  namedByCaller: true,
  create: (fields, note, writes) =>
    json("POST /indexes/notes/documents", task("addition", writes), 202, { sent: [{ ...note, ...fields }] }),
  update: (name, fields, note, writes) =>
    note && json("PUT /indexes/notes/documents", task("addition", writes), 202, { sent: [{ name, ...fields }] }),
  remove: (key, note, writes) => note && json(`DELETE /indexes/notes/documents/${key}`, task("deletion", writes), 202),
  list: (asked, results, total) =>
    asked.status || asked.text
      ? undefined
      : json(`GET /indexes/notes/documents${query({ limit: asked.size, offset: offsetOf(asked) })}`, {
          results,
          offset: offsetOf(asked) ?? 0,
          limit: asked.size ?? 20,
          total,
        }),
  hasNoClock: true,
};

export const STYLES = { plain, hyperlinked, jsonApi, tables, guarded, verbs, located, named, keyValue, queued };
