// Running text, before and after all the chosen changes.

const TEXT_SIZES = [["Reading size", 17], ["Display size", 46]];
const MOST_DISPLAYED = 14; // words
const NEEDS_SHAPING = /[\u0600-\u109f\u1780-\u17ff\ufb50-\ufdff\ufe70-\ufefc]/;
const MIRRORED = { "(": ")", ")": "(", "[": "]", "]": "[", "{": "}", "}": "{", "«": "»", "»": "«" };

// Null if the page cannot set it: it has the shaped forms only of the words that it came with.
function setWord(view, word, inRtl) {
  const { words, cmap } = view.font;
  const rtl = readsRtl(word) || (inRtl && !/[\p{L}\p{N}]/u.test(word));
  const shaped = own(words, word);
  const names = [...word].map((character) => own(cmap, (rtl && own(MIRRORED, character)) || character));
  if (!shaped && (NEEDS_SHAPING.test(word) || !names.every(Boolean))) return null;
  return { ...(shaped ? view.adjust(shaped, rtl) : view.set(names, rtl)), rtl };
}

function spaceBetween(view, before, after, rtl) {
  const space = own(view.font.cmap, " ");
  if (!space) return view.font.em / 4;
  const [last, first] = [before.placed.findLast((glyph) => glyph.advance), after.placed.find((glyph) => glyph.advance)];
  const kerning = last && first ? view.kerning(last.name, space, rtl) + view.kerning(space, first.name, rtl) : 0;
  return view.font.glyphs[space].advance + view.addedWhite(space, "right") + kerning;
}

// The two states break their lines alike, so that they can be compared line by line. `measure` is in ems.
function breakLines(views, words, rtl, measure) {
  const lines = [[]];
  let length = 0;
  for (const word of words) {
    const width = Math.max(...views.map((view) => (setWord(view, word, rtl).width + (view.font.glyphs[view.font.cmap[" "]]?.advance ?? 0)) / view.font.em));
    if (length && length + width > measure) {
      lines.push([]);
      length = 0;
    }
    lines.at(-1).push(word);
    length += width;
  }
  return lines;
}

// Words that run against the paragraph keep their own order.
function inDrawnOrder(words, rtl) {
  const runs = [];
  for (const word of words) {
    if (runs.at(-1)?.[0].rtl === word.rtl) runs.at(-1).push(word);
    else runs.push([word]);
  }
  return runs.flatMap((run) => (run[0].rtl === rtl ? run : run.reverse()));
}

function paragraph(view, lines, rtl, { size, measure, leading }) {
  const { em } = view.font;
  const ink = lines.flatMap((line, number) => {
    const words = inDrawnOrder(line.map((word) => setWord(view, word, rtl)), rtl);
    let pen = 0;
    return words.flatMap((word, at) => {
      pen += (at ? spaceBetween(view, words[at - 1], word, rtl) : 0) + word.width;
      const left = rtl ? measure * em - pen : pen - word.width;
      return word.placed.map((glyph) => outline({ ...glyph, x: left + glyph.x, y: glyph.y - (number + 0.72) * leading * em }));
    });
  });
  return svg("svg", { viewBox: `0 0 ${measure * em} ${lines.length * leading * em}`, width: measure * size, role: "img", "aria-label": lines.flat().join(" ") }, upright(ink));
}

function textStates(item) {
  if (isDiff) return statesOf(item);
  const possible = items.filter((each) => each.file === item.file && each.edits.some((edit) => edit.master === item.master));
  const marked = possible.filter((each) => each.mark === CHOSEN);
  const chosen = marked.length ? marked : possible.filter((each) => !each.mark);
  const kind = marked.length ? "marked" : "listed";
  const title = `With ${isProposals ? counted(chosen.length, `${kind} proposal`) : counted(chosen.length, `${kind} fix`, `${kind} fixes`)}`;
  return [{ title: "Now", view: new View(item.font) }, { title, view: editedView(item.file, item.master, chosen) }];
}

function paragraphs(item, ownText, width) {
  const states = textStates(item);
  const views = states.map(({ view }) => view);
  const unset = new Set();
  const texts = (ownText.trim() ? ownText.normalize("NFC").split("\n") : item.font.paragraphs).map((text) => {
    const rtl = readsRtl(text.match(/\p{L}/u)?.[0] ?? "");
    const words = text.split(/\s+/).filter((word) => word && (views.every((view) => setWord(view, word, rtl)) || !unset.add(word)));
    return { rtl, words, leading: NEEDS_SHAPING.test(text) ? 2 : 1.4 };
  });
  const sections = TEXT_SIZES.map(([name, size], isDisplay) => {
    const measure = width / size;
    const figures = states.map(({ title, view }, at) => {
      const set = texts.filter(({ words }) => words.length).map(({ words, rtl, leading }) => {
        const lines = breakLines(views, isDisplay && !ownText.trim() ? words.slice(0, MOST_DISPLAYED) : words, rtl, measure);
        return paragraph(view, lines, rtl, { size, measure, leading });
      });
      return html("figure", { class: at ? "tried" : "now" }, html("figcaption", {}, html("b", {}, title)), set);
    });
    return html("section", {}, html("h3", {}, `${name} · ${item.font.name}`), html("div", { class: "compared" }, figures));
  });
  const lacking = ownText.trim() && unset.size > 0 && `Left out, since they need shaping or glyphs that this page lacks: ${[...unset].slice(0, 12).join(" ")}`;
  return [lacking && html("p", { id: "unset" }, sentence(lacking)), ...sections].filter(Boolean);
}
