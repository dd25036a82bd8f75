"use strict";
// Text from a font enters the page only through textContent and attribute values.

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);
const signed = (value) => String(Math.round(value * 10) / 10).replace("-", "−");
const findings = data.files.flatMap((file) =>
  file.findings.map((finding) => ({ ...finding, file, font: file.masters[finding.master], tried: finding.suggested, mark: null })),
);
let current = null;
let clips = 0;

function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

function kerning(font, rtl, first, second) {
  return own(own(font.kerning[+rtl], first), second) ?? 0;
}

// Places a run from left to right, with the finding's pair or margin changed by `shift`.
function layOut(font, names, finding, shift) {
  const drawn = (finding.rtl ? [...names].reverse() : names).filter((name) => own(font.glyphs, name));
  const margin = (name, side) => (finding.concern === "margin" && name === finding.glyph && side === finding.side ? shift : 0);
  let x = 0;
  const placed = drawn.map((name, at) => {
    if (at) {
      const [first, second] = finding.rtl ? [name, drawn[at - 1]] : [drawn[at - 1], name];
      const isPair = finding.concern !== "margin" && first === finding.pair[0] && second === finding.pair[1];
      x += kerning(font, finding.rtl, first, second) + (isPair ? shift : 0);
    }
    const glyph = { name, ...font.glyphs[name], x: x + margin(name, "left") };
    x = glyph.x + glyph.advance + margin(name, "right");
    return glyph;
  });
  return { placed, width: Math.max(x, 1) };
}

const outline = (glyph, attributes = {}) => svg("path", { d: glyph.path, transform: `translate(${glyph.y ? [glyph.x, glyph.y] : glyph.x})`, ...attributes });

function whiteArea(font, [left, right]) {
  const shared = font.bands.map((_, band) => band).filter((band) => left.right[band] !== null && right.left[band] !== null);
  const point = (x, band) => `${x + font.slope * font.bands[band] + font.offCentre},${font.bands[band]}`;
  const leftEdge = shared.map((band) => left.x + left.advance - left.right[band]);
  const rightEdge = shared.map((band, at) => Math.max(right.x + right.left[band], leftEdge[at]));
  const points = [...shared.map((band, at) => point(leftEdge[at], band)), ...shared.map((band, at) => point(rightEdge[at], band)).reverse()];
  return svg("polygon", { class: "white", "stroke-width": font.em / 45, points: points.join(" ") });
}

// Each glyph's ink that lies on the other, or within a hairline of it.
function contact(font, pair) {
  return pair.flatMap((glyph, at) => {
    const id = `clip${clips++}`;
    const other = pair[1 - at];
    const marks = [outline(other, { class: "contact" }), outline(other, { class: "nearness", "stroke-width": font.em / 30 })];
    return [svg("clipPath", { id }, outline(glyph)), svg("g", { "clip-path": `url(#${id})` }, ...marks)];
  });
}

function setting(font, names, finding, { size, shift = 0, shaded = false, room = 0 }) {
  const { placed, width } = layOut(font, names, finding, shift);
  const [top, bottom] = [font.capHeight * 1.3, font.capHeight * -0.34];
  const span = Math.max(width, room);
  const drawing = svg("g", { transform: "scale(1 -1)" });
  if (shaded && placed.length === 2) {
    for (const y of [0, font.xHeight, font.capHeight]) drawing.append(svg("line", { class: "guide", x1: 0, x2: span, y1: y, y2: y }));
    if (finding.concern !== "contact") drawing.append(whiteArea(font, placed));
  }
  drawing.append(...placed.map((glyph) => outline(glyph)));
  if (shaded && placed.length === 2 && finding.concern === "contact") drawing.append(...contact(font, placed));
  const box = { viewBox: `0 ${-top} ${span} ${top - bottom}`, width: (span * size) / font.em, role: "img", "aria-label": names.join(" ") };
  return svg("svg", box, drawing);
}

// A word as HarfBuzz set it. The view is the same before and after the fix, and has room for tall stacks of marks.
function shapedSetting({ font, shaped, word }, { size, fixed = false, marked = false }) {
  const place = (moved) => shaped.glyphs.filter(({ name }) => own(font.glyphs, name)).map((glyph) => ({ ...glyph, ...font.glyphs[glyph.name], x: glyph.x + moved * glyph.move[0], y: glyph.y + moved * glyph.move[1] }));
  const reach = (side) => [...place(0), ...place(1)].map((glyph) => glyph.box[side] + (side % 2 ? glyph.y : glyph.x));
  const pad = font.em / 12;
  const [left, bottom, right, top] = [Math.min(...reach(0)) - pad, Math.min(...reach(1)) - pad, Math.max(...reach(2)) + pad, Math.max(...reach(3)) + pad];
  const placed = place(+fixed);
  const pair = marked && shaped.contact ? shaped.contact.map((at) => placed[at]) : [];
  const ink = placed.map((glyph) => outline(glyph, pair.length && !pair.includes(glyph) ? { class: "bystander" } : {}));
  const box = { viewBox: `${left} ${-top} ${right - left} ${top - bottom}`, width: ((right - left) * size) / font.em, role: "img", "aria-label": word.join(" ") };
  return svg("svg", box, svg("g", { transform: "scale(1 -1)" }, ...ink, ...contact(font, pair)));
}

function shapedColumns(finding) {
  const hasFix = finding.shaped.glyphs.some(({ move }) => move.some(Boolean));
  return [false, ...(hasFix ? [true] : [])].map((fixed) =>
    html(
      "figure",
      { class: fixed ? "tried" : "now" },
      html("figcaption", {}, html("b", {}, fixed ? "Suggested" : "Now")),
      shapedSetting(finding, { size: 190, fixed, marked: true }),
      html("div", { class: "waterfall" }, ...[48, 24, 16].map((size) => shapedSetting(finding, { size, fixed }))),
    ),
  );
}

function column(finding, title, value) {
  const { font, pair, word, controls } = finding;
  const shift = (value ?? 0) - (finding.current ?? 0);
  // Both columns get the same room, so that they shrink alike on a narrow page.
  const set = (names, size, more) => {
    const widest = Math.max(0, (finding.tried ?? 0) - (finding.current ?? 0));
    return names.length > 0 && setting(font, names, finding, { size, shift, room: layOut(font, names, finding, widest).width, ...more });
  };
  const amount = value !== null && `${finding.concern === "margin" ? "margin " : ""}${signed(value)}`;
  return html(
    "figure",
    { class: title === "Now" ? "now" : "tried" },
    html("figcaption", {}, html("b", {}, title), amount),
    set(pair, 220, { shaded: true }),
    set(word, 68),
    set(controls, 44),
    html("div", { class: "waterfall" }, ...[24, 16, 12].map((size) => set(word.length ? word : controls, size))),
  );
}

function compared(finding) {
  if (finding.shaped) return shapedColumns(finding);
  const title = finding.tried === finding.suggested ? "Suggested" : "Your value";
  return [column(finding, "Now", finding.current), finding.suggested !== null && column(finding, title, finding.tried)].filter(Boolean);
}

function cards(title, finding, items) {
  const card = ({ font, names, label, pair, size }) =>
    html(
      "figure",
      { class: font === finding.font && pair === finding.pair ? "own" : "" },
      setting(font, names, finding, { size }),
      html("figcaption", {}, `${label}\u2002${signed(kerning(font, finding.rtl, ...pair))}`),
    );
  return items.length > 0 && html("section", {}, html("h3", {}, title), html("div", { class: "cards" }, ...items.map(card)));
}

async function copy(text, button) {
  const label = button.textContent;
  button.textContent = await navigator.clipboard.writeText(text).then(() => "Copied", () => "Select the text to copy it");
  setTimeout(() => (button.textContent = label), 1200);
}

function controls(finding) {
  const reach = Math.max(Math.round(finding.font.em / 10), Math.abs(finding.suggested - finding.current));
  const [low, high] = [Math.floor(Math.min(finding.current, finding.suggested) - reach), Math.ceil(Math.max(finding.current, finding.suggested) + reach)];
  const slider = html("input", { id: "slider", type: "range", min: low, max: high, value: finding.tried, input: (event) => tryValue(+event.target.value) });
  const marker = (mark, label) => html("button", { id: mark, "aria-pressed": finding.mark === mark, click: () => toggle(mark) }, label);
  return html(
    "div",
    { class: "controls" },
    finding.adjustable && html("label", {}, "Try a value", slider, html("output", { id: "tried" }, signed(finding.tried))),
    !data.proposals && marker("accept", "Accept as it is"),
    !data.proposals && finding.fixable && marker("fix", "Fix"),
    finding.paste && html("button", { id: "paste", title: "Copy for an editor’s text view", click: (event) => copy(finding.paste, event.currentTarget) }, html("code", {}, finding.paste)),
  );
}

function show(finding) {
  current?.row.removeAttribute("aria-current");
  current = finding;
  if (!finding) {
    $("proof").replaceChildren(html("p", { class: "empty" }, findings.length ? "No finding matches these filters." : data.summary));
    return;
  }
  finding.row.setAttribute("aria-current", "true");
  finding.row.scrollIntoView({ block: "nearest" });
  const { font, file } = finding;
  const facts = [finding.masters_label, finding.entry, finding.confidence < 1 && `${Math.min(99, Math.round(finding.confidence * 100))}% confidence`, finding.id];
  const pairs = (runs) => runs.map((names) => ({ font, names, pair: names, label: names.join(" "), size: 56 }));
  const masters = file.masters.length > 1 && finding.controls.length ? file.masters : [];
  const parts = [
    html("p", { class: `kicker ${finding.severity}` }, `${finding.severity} · ${finding.rule}`, html("span", {}, facts.filter(Boolean).join(" · "))),
    html("h2", {}, finding.message),
    controls(finding),
    html("div", { class: "compared", id: "compared" }, ...compared(finding)),
    cards("Similar pairs in this font", finding, pairs(finding.evidence)),
    cards("In each master", finding, masters.map((other) => ({ font: other, names: finding.controls, pair: finding.pair, label: other.name, size: 44 }))),
    cards(`Also affected${finding.pair_count > finding.others.length + 1 ? `, of ${finding.pair_count} pairs` : ""}`, finding, pairs(finding.others)),
  ];
  $("proof").replaceChildren(...parts.filter(Boolean));
}

function tryValue(value) {
  if (!current?.adjustable) return;
  current.tried = $("slider").value = value;
  $("tried").textContent = signed(value);
  $("compared").replaceChildren(...compared(current));
  showCommands();
}

function toggle(mark) {
  if (!current || !$(mark)) return;
  current.mark = current.mark === mark ? null : mark;
  current.row.lastChild.textContent = current.mark ?? "";
  if (current.mark) current.row.dataset.mark = current.mark;
  else delete current.row.dataset.mark;
  for (const each of ["accept", "fix"]) $(each)?.setAttribute("aria-pressed", current.mark === each);
  showCommands();
}

// Accepting comes first, since a fix can change the other findings.
function showCommands() {
  const lines = data.files.flatMap((file) =>
    ["accept", "fix"].flatMap((mark) => {
      const marked = findings.filter((finding) => finding.file === file && finding.mark === mark);
      // A value of one's own is for the master that is drawn; the others keep their suggestions.
      const ids = marked.flatMap(({ id, master_ids: [drawn, ...others], tried, suggested }) =>
        mark === "fix" && tried !== suggested ? [`${drawn}=${tried}`, ...others] : [id],
      );
      return ids.length ? [`kernlint ${mark} ${file.argument} ${ids.join(" ")}`] : [];
    }),
  );
  $("commands").hidden = !lines.length;
  $("commands").firstChild.textContent = lines.join("\n");
}

function filter() {
  const [text, rule, master, state] = ["search", "rule", "master", "state"].map((id) => $(id).value);
  for (const finding of findings) {
    const words = [finding.message, finding.entry, finding.id, ...finding.others.flat()].join(" ");
    const wanted = words.includes(text) && [[rule, [finding.rule]], [master, finding.masters], [state, [finding.mark ?? "none"]]].every(([chosen, values]) => !chosen || values.includes(chosen));
    finding.row.hidden = !wanted;
  }
  show(current && !current.row.hidden ? current : findings.find((finding) => !finding.row.hidden));
}

function step(by) {
  const shown = findings.filter((finding) => !finding.row.hidden);
  show(shown[shown.indexOf(current) + by] ?? current);
}

function switchTheme() {
  const dark = (document.documentElement.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  document.documentElement.style.colorScheme = dark ? "light" : "dark";
}

function onKey(event) {
  if (event.metaKey || event.ctrlKey || event.altKey || event.target.matches("select")) return;
  if (event.target === $("search") && !["ArrowUp", "ArrowDown"].includes(event.key)) return;
  const nudge = (by) => () => tryValue(current?.tried + by * (event.shiftKey ? 10 : 1));
  const actions = {
    arrowdown: () => step(1), j: () => step(1), arrowup: () => step(-1), k: () => step(-1),
    arrowleft: nudge(-1), arrowright: nudge(1), a: () => toggle("accept"), f: () => toggle("fix"), t: switchTheme,
  };
  const action = own(actions, event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  const title = data.files.length === 1 ? data.files[0].name : `${data.files.length} fonts`;
  document.title = `${title} · kernlint`;
  $("title").textContent = title;
  $("summary").textContent = data.summary;
  $("notes").hidden = !data.notes.length;
  $("notes").open = !findings.length;
  $("notes").firstChild.textContent = `Not checked, or skipped (${data.notes.length})`;
  $("notes").lastChild.append(...data.notes.map((note) => html("li", {}, note)));
  for (const finding of findings) {
    const place = [finding.rule, data.files.length > 1 && finding.file.name, finding.file.masters.length > 1 && (finding.masters.length > 1 ? `${finding.masters.length} masters` : finding.font.name)];
    const name = finding.side ? `${finding.glyph}, ${finding.side}` : finding.pair.join(" ") || finding.rule;
    const label = html("div", {}, html("span", {}, name), html("small", { class: finding.severity }, place.filter(Boolean).join(" · ")));
    finding.row = html("li", { click: () => show(finding) }, finding.shaped ? shapedSetting(finding, { size: 26 }) : setting(finding.font, finding.pair, finding, { size: 36 }), label, html("small"));
  }
  $("list").append(...findings.map((finding) => finding.row));
  for (const [id, values] of [["rule", findings.map((x) => x.rule)], ["master", findings.flatMap((x) => x.masters)]]) {
    $(id).append(...[...new Set(values)].map((value) => html("option", { value }, value)));
  }
  for (const id of ["search", "rule", "master", "state"]) $(id).addEventListener("input", filter);
  for (const id of ["rule", "master", "state"]) $(id).addEventListener("change", (event) => event.target.blur());
  $("theme").addEventListener("click", switchTheme);
  $("copy").addEventListener("click", (event) => copy($("commands").firstChild.textContent, event.currentTarget));
  document.addEventListener("keydown", onKey);
  filter();
}

start();
