const search = document.getElementById("search");
const tree = document.getElementById("tree");
const tools = Array.from(tree.querySelectorAll(".tool"), (row) => ({ row, text: row.dataset.search.toLowerCase() }));
const branches = [...tree.querySelectorAll(".branch")];

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  let matches = 0;
  for (const { row, text } of tools) {
    const hidden = !words.every((word) => text.includes(word));
    if (row.hidden !== hidden) row.hidden = hidden;
    if (!hidden) matches++;
  }
  for (const branch of branches) {
    branch.hidden = !branch.querySelector(".tool:not([hidden])");
    if (words.length > 0) branch.open = true;
  }
  document.getElementById("matches").value = words.length > 0 ? `${matches} of ${tools.length}` : "";
  document.dispatchEvent(new Event("routes-filtered"));
}

function reveal(id) {
  const row = document.getElementById(id);
  if (!row?.matches(".tool")) return;
  if (row.hidden) {
    search.value = "";
    filter();
  }
  for (let details = row; details; details = details.parentElement.closest("details")) details.open = true;
  row.firstElementChild.focus();
}

function moveFocus(from, step) {
  const stops = [search, ...tree.querySelectorAll(".tool > summary, .branch > summary")];
  let index = stops.indexOf(from) + step;
  while (stops[index] && !stops[index].checkVisibility()) index += step;
  stops[index]?.focus();
}

function actionFor({ key, target }) {
  const onRow = target.matches(".tool > summary, .branch > summary");
  if (key === "/" && target !== search) return () => search.focus();
  if (key === "ArrowDown" && (onRow || target === search)) return () => moveFocus(target, 1);
  if (key === "ArrowUp" && onRow) return () => moveFocus(target, -1);
  if (onRow && (key === "ArrowRight" || key === "ArrowLeft")) {
    return () => target.parentElement.toggleAttribute("open", key === "ArrowRight");
  }
  return undefined;
}

search.addEventListener("input", filter);
document.addEventListener("keydown", (event) => {
  const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#tool-"]');
  if (!link) return;
  event.preventDefault();
  reveal(link.hash.slice(1));
});
reveal(location.hash.slice(1));
