// The list: its rows, their order, and the filters.

const ORDERS = {
  use: (a, b) => b.use - a.use,
  size: (a, b) => Math.abs(b.suggested - b.current) - Math.abs(a.suggested - a.current),
};
let listed = [];

// Thousands of proposals would take seconds to draw, so a row gets its picture when it comes into view.
const thumbnails = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    const { item } = target;
    const view = new View(item.font);
    const names = item.runs.lead.length ? item.runs.lead : (item.sets[0]?.glyphs.slice(0, 2) ?? []);
    const shown = item.runs.lead.length ? view : new View(item.file.masters[item.sets[0]?.master ?? item.master]);
    fill(target.firstChild, {}, [item.shaped ? shapedSetting(view, [view], item.shaped, item.rtl, { size: 26 }) : setting(shown, names, item.rtl, { size: 36 })]);
    thumbnails.unobserve(target);
  }
});

function makeRow(item, choose) {
  const masters = item.masters.length > 1 ? `${item.masters.length} masters` : item.masters[0];
  const place = [item.rule, item.heading, data.files.length > 1 && item.file.name, item.file.several && masters];
  const name = item.side ? `${item.glyph}, ${item.side}` : item.runs.lead.join(" ") || item.glyph || item.subject || item.rule;
  const label = html("div", {}, html("span", {}, keyLabel(name)), html("small", { class: item.severity }, place.filter(Boolean).join(" · ")));
  item.row = Object.assign(html("li", { click: () => choose(item) }, html("div", { class: "thumbnail" }), label, html("small")), { item });
  thumbnails.observe(item.row);
  showMark(item);
}

function showMark(item) {
  item.row.lastChild.textContent = item.mark ?? "";
  if (item.mark) item.row.dataset.mark = item.mark;
  else delete item.row.dataset.mark;
}

function sortRows() {
  const order = $("order").value;
  const sorted = order === "rank" ? items : items.toSorted(ORDERS[order]);
  $("list").replaceChildren(fill(document.createDocumentFragment(), {}, sorted.map((item) => item.row)));
}

// Capitals in the query count, unless nothing has them.
function matching(query) {
  const exact = query === query.toLowerCase() ? [] : items.filter((item) => item.search.includes(query));
  return new Set(exact.length ? exact : items.filter((item) => item.search.toLowerCase().includes(query.toLowerCase())));
}

function filterRows() {
  const [rule, master, state] = ["rule", "master", "state"].map((id) => $(id).value);
  const found = matching($("search").value.trim());
  for (const item of items) {
    const wanted = [[rule, [item.rule]], [master, item.masters], [state, [item.mark ?? "none"]]].every(([chosen, values]) => !chosen || values.includes(chosen));
    item.row.hidden = !(wanted && found.has(item));
  }
  listed = [...$("list").children].filter((row) => !row.hidden).map((row) => row.item);
}

function fillFilters() {
  const options = (id, values) => {
    fill($(id), {}, [...new Set(values)].map((value) => html("option", { value }, value)));
    $(id).hidden = $(id).options.length < 3;
  };
  options("rule", items.map((item) => item.rule));
  options("master", items.flatMap((item) => item.masters));
  fill($("state"), {}, MARKS.map((mark) => html("option", { value: mark }, `To ${mark}`)));
  $("state").hidden = isDiff;
  $("order").value = isProposals && !data.in_order ? "use" : "rank";
}
