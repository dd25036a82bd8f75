// One item in full: its two states, all that its fix would write, and its evidence.

function columns(item) {
  const states = statesOf(item);
  const views = states.map(({ view }) => view);
  const shown = item.touches ? "contact" : "white";
  return states.map(({ title, value, view, runs }, at) => {
    // Both columns get the same room, so that they shrink alike on a narrow page.
    const set = (part, size, more) => {
      const room = Math.max(...states.map((state) => state.view.set(state.runs[part], item.rtl).width / state.view.font.em));
      return setting(view, runs[part], item.rtl, { size, room, ...more });
    };
    const shaped = (size, marked) => shapedSetting(view, views, item.shaped, item.rtl, { size, marked });
    const small = item.shaped ? [48, 24, 16].map((size) => shaped(size)) : [24, 16, 12].map((size) => set(runs.word.length ? "word" : "controls", size));
    return html(
      "figure",
      { class: at ? "tried" : "now" },
      html("figcaption", {}, html("b", {}, title), value !== null && `${item.concern === "margin" ? "margin " : ""}${signed(value)}`),
      item.shaped ? shaped(190, true) : [set("lead", 220, { shown }), set("word", 68), set("controls", 44)],
      html("div", { class: "waterfall" }, small),
    );
  });
}

const card = (pictures, caption, isOwn = false) => html("figure", { class: isOwn ? "own" : "" }, html("div", { class: "pictures" }, pictures), html("figcaption", {}, sentence(caption)));
const section = (title, cards, attributes = {}) => cards.length > 0 && html("section", attributes, html("h3", {}, sentence(title)), html("div", { class: "cards" }, cards));

function evidenceCards(item) {
  const view = new View(item.font);
  return item.runs.evidence.map((pair) => card(setting(view, pair, item.rtl, { size: 56 }), `${pair.join(" ")}\u2002${signed(view.kerning(...pair, item.rtl))}`));
}

function affectedCards(item) {
  const states = statesOf(item);
  return item.runs.others.map((pair, at) => {
    const pictures = states.map(({ view, runs }) => setting(view, runs.others[at], item.rtl, { size: 48 }));
    const values = states.map(({ view, runs }) => signed(view.kerning(...runs.others[at], item.rtl)));
    return card(pictures, `${pair.join(" ")}\u2002${item.concern === "margin" ? "" : [...new Set(values)].join(" → ")}`);
  });
}

function masterCards(item) {
  const { file, runs, rtl } = item;
  if (isDiff || file.masters.length < 2 || !runs.controls.length) return [];
  return file.masters.map((font) => {
    const view = new View(font);
    const glyph = own(font.glyphs, item.glyph);
    const margin = glyph && (item.side === "left" ? glyph.box[0] : glyph.advance - glyph.box[2]);
    const measure = item.concern === "margin" ? (glyph ? `${item.side} margin ${signed(Math.round(margin))}` : "no such glyph") : `kerning ${signed(view.kerning(...runs.pair, rtl))}`;
    return card(setting(view, runs.controls, rtl, { size: 44 }), `${font.name}\u2002${measure}`, font === item.font);
  });
}

function glyphSets(item) {
  return item.sets.map(({ title, master, glyphs }) => {
    const view = new View(item.file.masters[master ?? item.master]);
    return section(title, glyphs.map((name) => card(setting(view, [name], false, { size: 56 }), name)), { class: "glyphs" });
  });
}

function written(item) {
  if (!item.fixable) return null;
  const parts = withNeeded([item]).flatMap(editsOf).flatMap((edit, at) => {
    const font = item.file.masters[edit.master];
    const views = [new View(font), editedView(item.file, edit.master, [item])];
    const entries = edit.changes.map(({ entry, value, was, pair }) =>
      card(pair && views.map((view) => setting(view, pair, edit.rtl, { size: 34 })), `${entry.map(keyLabel).join(" ")}\u2002${was === null ? "new" : signed(was)} → ${signed(value)}`),
    );
    const lines = [
      edit.margin && `The ${edit.margin.side} margin changes by ${signed(edit.margin.amount)} in ${edit.margin.glyphs.join(", ")}.`,
      edit.anchor && `The ${edit.anchor.name} anchor of ${edit.anchor.glyph} moves by ${signed(edit.anchor.x)}, ${signed(edit.anchor.y)}.`,
      ...(at && !isProposals ? [] : movesInWords(edit.moves, item.file.masters.length > 1)),
    ].filter(Boolean);
    const heading = item.file.masters.length > 1 && html("h4", {}, font.name);
    return lines.length || entries.length ? [heading, ...lines.map((line) => html("p", {}, line)), html("div", { class: "cards" }, entries)] : [];
  });
  return html("section", { id: "written" }, html("h3", {}, isProposals ? "What taking it writes" : "What the fix writes"), parts);
}

function movesInWords(moves, inFamily) {
  const joining = new Map();
  for (const { glyph, side, group } of moves) {
    const key = `${side} side goes into ${group ? keyLabel(group) : "no group"}${inFamily ? ", in every master" : ""}`;
    joining.set(key, [...(joining.get(key) ?? []), glyph]);
  }
  return [...joining].map(([key, glyphs]) => `The ${key}: ${glyphs.join(", ")}.`);
}

function heading(item) {
  const confidence = item.confidence < 1 && `${Math.min(99, Math.round(item.confidence * 100))}% confidence`;
  const facts = [item.file.name, item.masters_label, item.entry, confidence, item.verdict, !isDiff && item.id];
  const kicker = [!isDiff && !isProposals && item.severity, item.rule].filter(Boolean).join(" · ");
  return [html("p", { class: `kicker ${item.severity}` }, kicker, html("span", {}, facts.filter(Boolean).join(" · "))), html("h2", {}, sentence(item.message, item.word))];
}

const isPictured = (item) => item.shaped || item.runs.lead.length > 0;

function detail(item, controls) {
  const more = item.pair_count > item.runs.others.length + 1 ? `, of ${counted(item.pair_count, "pair")}` : "";
  return [
    ...heading(item),
    controls,
    item.by_hand && !isProposals && html("p", { id: "by-hand" }, html("b", {}, "No fix is offered: "), sentence(item.by_hand)),
    isPictured(item) && html("div", { class: "compared", id: "compared" }, columns(item)),
    ...glyphSets(item),
    written(item),
    section("Similar pairs in this font", evidenceCards(item)),
    section("In each master", masterCards(item), { id: "masters" }),
    section(`Also affected${more}`, affectedCards(item)),
  ].filter(Boolean);
}

function printedSheet(item) {
  return html("article", {}, heading(item), item.mark && html("p", {}, `Marked: ${item.mark}`), isPictured(item) ? html("div", { class: "compared" }, columns(item)) : glyphSets(item));
}
