// Ties the parts together: what is shown, the controls, and the keys.

const MARK_LABELS = { accept: "Accept as it is", fix: "Fix", reject: "Reject", take: "Take" };
let current = null;
let showsText = false;

function controls(item) {
  const reach = Math.max(Math.round(item.font.em / 10), Math.abs(item.suggested - item.current));
  const values = [item.current, item.suggested, item.tried];
  const range = { min: Math.floor(Math.min(...values) - reach), max: Math.ceil(Math.max(...values) + reach) };
  const slider = html("input", { id: "slider", type: "range", ...range, value: item.tried, input: (event) => tryValue(+event.target.value) });
  const marker = (mark) => html("button", { id: mark, "aria-pressed": item.mark === mark, click: () => toggle(mark) }, MARK_LABELS[mark]);
  return html(
    "div",
    { class: "controls" },
    item.adjustable && html("label", {}, "Try a value", slider, html("output", { id: "tried" }, signed(item.tried))),
    MARKS.filter((mark) => canMark(item, mark)).map(marker),
    item.paste && html("button", { id: "paste", title: "Copy for an editor’s text view", click: (event) => copy(item.paste, event.currentTarget) }, html("code", {}, item.paste)),
  );
}

function show(item) {
  current?.row.removeAttribute("aria-current");
  current = item ?? null;
  item?.row.setAttribute("aria-current", "true");
  item?.row.scrollIntoView({ block: "nearest" });
  $("place").textContent = item ? `${(listed.indexOf(item) + 1).toLocaleString("en")} of ${listed.length.toLocaleString("en")}` : "";
  $("text").hidden = !(showsText && item);
  $("proof").hidden = !$("text").hidden;
  $("view").setAttribute("aria-pressed", showsText);
  if (!item) $("proof").replaceChildren(html("p", { class: "empty" }, items.length ? "No finding matches these filters." : data.summary));
  else if (showsText) showText();
  else $("proof").replaceChildren(...detail(item, controls(item)));
  if (!showsText) $("pane").scrollTop = 0;
  saveDecisions(current);
}

function showText() {
  const column = ($("text").clientWidth - parseFloat(getComputedStyle($("text")).getPropertyValue("--gutter"))) / 2;
  $("paragraphs").replaceChildren(...paragraphs(current, $("own-text").value, column));
}

function decided() {
  saveDecisions(current);
  showCommands();
  if (showsText && current) showText();
}

function tryValue(value) {
  if (!current?.adjustable) return;
  current.tried = value;
  if (!showsText) {
    $("slider").value = value;
    $("tried").textContent = signed(value);
    $("compared").replaceChildren(...columns(current));
    $("written")?.replaceWith(written(current));
  }
  decided();
}

const canMark = (item, mark) => MARKS.includes(mark) && (mark !== CHOSEN || item.fixable);

function setMarks(chosen, mark) {
  for (const item of chosen.filter((each) => !mark || canMark(each, mark))) {
    item.mark = mark;
    showMark(item);
  }
  for (const each of MARKS) $(each)?.setAttribute("aria-pressed", current?.mark === each);
  decided();
}

function toggle(mark) {
  if (current && canMark(current, mark)) setMarks([current], current.mark === mark ? null : mark);
}

function refilter() {
  filterRows();
  show(listed.includes(current) ? current : listed[0]);
}

function switchView() {
  showsText = !showsText;
  $("pane").scrollTop = 0;
  show(current);
}

function switchTheme() {
  const dark = (document.documentElement.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  document.documentElement.dataset.theme = dark ? "light" : "dark";
}

function onKey(event) {
  if (event.metaKey || event.ctrlKey || event.altKey || event.target.matches("select")) return;
  if (event.target.matches("#search, #own-text")) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target === $("search"))) {
      event.preventDefault();
      event.target.blur();
    }
    if (event.target === $("own-text") || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
  }
  const nudge = (by) => () => tryValue(current?.tried + by * (event.shiftKey ? 10 : 1));
  const step = (by) => () => show(listed[listed.indexOf(current) + by] ?? current);
  const actions = {
    arrowdown: step(1), j: step(1), arrowup: step(-1), k: step(-1), arrowleft: nudge(-1), arrowright: nudge(1),
    a: () => toggle("accept"), r: () => toggle("reject"), f: () => toggle(CHOSEN), p: switchView, t: switchTheme, "/": () => $("search").focus(),
  };
  const action = own(actions, event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
}

function listen() {
  const on = (id, event, action) => $(id).addEventListener(event, action);
  for (const id of ["search", "rule", "master", "state"]) on(id, "input", refilter);
  for (const id of ["rule", "master", "state", "order", "shell", "all"]) on(id, "change", (event) => event.target.blur());
  on("order", "input", () => {
    sortRows();
    filterRows();
    show(listed[0]);
  });
  on("all", "input", ({ target }) => {
    setMarks(listed, target.value === "none" ? null : target.value);
    target.value = "";
  });
  on("shell", "input", showCommands);
  on("own-text", "input", decided);
  on("view", "click", switchView);
  on("theme", "click", switchTheme);
  on("save", "click", downloadDecisions);
  on("copy", "click", (event) => copy($("lines").textContent, event.currentTarget));
  document.addEventListener("keydown", onKey);
  addEventListener("resize", () => showsText && current && showText());
  addEventListener("beforeprint", () => {
    const sheets = showsText && current ? [...$("paragraphs").cloneNode(true).children] : listed.map(printedSheet);
    $("sheets").replaceChildren(fill(document.createDocumentFragment(), {}, [html("h1", {}, $("title").textContent), ...sheets]));
  });
  addEventListener("afterprint", () => $("sheets").replaceChildren());
}

function start() {
  const title = data.files.length === 1 ? data.files[0].family || data.files[0].name : `${data.files.length} fonts`;
  document.title = `${title} · kernlint`;
  document.body.dataset.mode = data.mode;
  $("title").textContent = title;
  $("title").title = data.files.map((file) => file.name).join(", ");
  $("summary").textContent = $("summary").title = data.summary;
  $("notes").hidden = !data.notes.length;
  $("notes").open = !items.length;
  $("notes").firstChild.textContent = `Not checked, or skipped (${data.notes.length})`;
  fill($("notes").lastChild, {}, data.notes.map((note) => html("li", {}, sentence(note))));
  fill($("all"), {}, [...MARKS.map((mark) => html("option", { value: mark }, `To ${mark}`)), html("option", { value: "none" }, "Unmarked")]);
  $("all").hidden = isDiff;
  $("shell").value = navigator.platform.startsWith("Win") ? "powershell" : "posix";
  current = restoreDecisions();
  for (const item of items) makeRow(item, show);
  fillFilters();
  sortRows();
  listen();
  refilter();
  showCommands();
}

start();
