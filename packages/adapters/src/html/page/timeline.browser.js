const LANES = ["read", "write", "excluded"];
const MOST_ROWS_IN_LANE = 4;
const CALLS_PER_ROW = 40;
const CALLS_LISTED = 5;
const TICKS = [0, 0.25, 0.5, 0.75, 1];
const NARROWEST_MARK = 4;

const byId = (id) => document.getElementById(id);

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function duration(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 120_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 7_200_000 ? `${(ms / 60_000).toFixed(1)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

function readCall([start, took, ordinal, method, path, status, tool, kind]) {
  const row = byId(`tool-${tool}`);
  const lane = LANES.indexOf(kind);
  return { start, took, ordinal, method, path, status, row, lane, failed: status === 0 || status >= 400 };
}

function showTimeline(data) {
  const [plot, scrub] = [byId("plot"), byId("scrub")];
  const calls = data.calls.map(readCall);
  const length = (call) => (data.timed ? (call.took ?? 0) : 0);
  // Measured to the last start, so that one connection left open does not squeeze the rest.
  const span = calls.at(-1).start * 1.02 || length(calls.at(-1)) || 1;
  const rows = Math.min(MOST_ROWS_IN_LANE, Math.ceil(calls.length / CALLS_PER_ROW));
  const moment = (start) => (data.timed ? duration(start) : `call ${Math.round(start) + 1}`);

  /** Overlapping calls stack within their lane. Failures go on top, and calls that the search hides fade. */
  function draw() {
    const { clientWidth: width, clientHeight: height } = plot;
    Object.assign(plot, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = plot.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const searching = byId("matches").value !== "";
    const rowHeight = height / LANES.length / (rows + 1);
    const rowEnds = LANES.map(() => Array(rows).fill(Number.NEGATIVE_INFINITY));
    const layers = { faded: new Map(), excluded: new Map(), read: new Map(), write: new Map(), failed: new Map() };
    for (const call of calls) {
      const x = Math.min(Math.round((call.start / span) * width), width - NARROWEST_MARK);
      const size = Math.max(NARROWEST_MARK, (length(call) / span) * width);
      const ends = rowEnds[call.lane];
      const free = ends.findIndex((end) => end < x);
      const row = free < 0 ? ends.indexOf(Math.min(...ends)) : free;
      ends[row] = Math.max(ends[row], x + size);
      const y = (call.lane * (rows + 1) + row + 0.5) * rowHeight;
      const colour = call.failed && call.row ? "failed" : LANES[call.lane];
      const marks = layers[searching && (!call.row || call.row.hidden) ? "faded" : colour];
      // One mark for each spot keeps drawing quick however many calls there are.
      const spot = y * width + x;
      if (size > (marks.get(spot)?.[2] ?? 0)) marks.set(spot, [x, y, size, rowHeight - 1.5]);
    }
    for (const [colour, marks] of Object.entries(layers)) {
      pen.fillStyle = getComputedStyle(plot).getPropertyValue(`--${colour}`);
      for (const mark of marks.values()) pen.fillRect(...mark);
    }
  }

  function callRow(call, chosen) {
    const item = element("li", "row");
    const method = element("span", "method", call.method);
    const path = element(call.row ? "a" : "span", "path", call.path);
    method.dataset.method = call.method;
    path.title = `Record ${call.ordinal}: ${call.path}`;
    if (call.row) path.href = `#${call.row.id}`;
    if (call === chosen) item.ariaCurrent = "true";
    const status = element("span", call.failed ? "status failed" : "status", call.status || "none");
    const took = element("span", "count took", call.took === null ? "" : duration(call.took));
    item.append(element("span", "count", moment(call.start)), method, path, status, took);
    return item;
  }

  function choose() {
    const index = scrub.valueAsNumber;
    const chosen = calls[index];
    const first = Math.max(0, Math.min(index - Math.floor(CALLS_LISTED / 2), calls.length - CALLS_LISTED));
    byId("calls").replaceChildren(...calls.slice(first, first + CALLS_LISTED).map((call) => callRow(call, chosen)));
    byId("cursor").style.left = `${(chosen.start / span) * 100}%`;
    scrub.ariaValueText = `${moment(chosen.start)}, ${chosen.method} ${chosen.path}, ${chosen.status}`;
  }

  function point({ buttons, offsetX }) {
    if (buttons !== 1) return;
    const distance = (call) => Math.abs(call.start - (offsetX / plot.clientWidth) * span);
    scrub.value = calls.reduce((best, call, index) => (distance(call) < distance(calls[best]) ? index : best), 0);
    choose();
  }

  byId("axis").append(...TICKS.map((tick) => element("span", "", moment(tick * span))));
  scrub.addEventListener("input", choose);
  plot.addEventListener("pointerdown", point);
  plot.addEventListener("pointermove", point);
  document.addEventListener("routes-filtered", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  new ResizeObserver(draw).observe(plot);
  choose();
}

const data = byId("timeline-data");
if (data) showTimeline(JSON.parse(data.textContent));
