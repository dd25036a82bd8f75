// A master with some edits applied, and where it puts the glyphs of a run.

class View {
  constructor(font, edits = []) {
    this.font = font;
    this.entries = new Map();
    this.groups = new Map();
    this.margins = new Map();
    this.anchors = edits.flatMap((edit) => edit.anchor ?? []);
    for (const { rtl, changes = [], moves = [], margin } of edits) {
      for (const { entry, value } of changes) this.entries.set([rtl, ...entry].join("\n"), value);
      for (const { glyph, position, group } of moves) this.groups.set([rtl, position, glyph].join("\n"), group);
      for (const glyph of margin?.glyphs ?? []) this.margins.set(`${margin.side}\n${glyph}`, margin.amount);
    }
  }

  table(rtl) {
    return this.font.kerning[+rtl] ?? this.font.kerning[0];
  }

  group(glyph, position, rtl) {
    const key = [rtl, position, glyph].join("\n");
    return this.groups.has(key) ? this.groups.get(key) : own(this.table(rtl).groups[position], glyph);
  }

  // An exception wins over its groups' entry, and one on the first glyph over one on the second.
  kerning(first, second, rtl) {
    for (const firstKey of [first, this.group(first, 0, rtl)].filter(Boolean)) {
      for (const secondKey of [second, this.group(second, 1, rtl)].filter(Boolean)) {
        const value = this.entries.get([rtl, firstKey, secondKey].join("\n")) ?? own(own(this.table(rtl).entries, firstKey), secondKey);
        if (value !== undefined) return value;
      }
    }
    return 0;
  }

  addedWhite(glyph, side) {
    return this.margins.get(`${side}\n${glyph}`) ?? 0;
  }

  // Glyph by glyph, in reading order.
  set(names, rtl) {
    const unedited = new View(this.font);
    const present = names.filter((name) => own(this.font.glyphs, name));
    let pen = 0;
    const glyphs = present.map((name, at) => {
      const { advance } = this.font.glyphs[name];
      pen += (at ? unedited.kerning(present[at - 1], name, rtl) : 0) + advance;
      return { name, advance, x: rtl ? -pen : pen - advance, y: 0 };
    });
    return this.adjust(glyphs, rtl);
  }

  // Moves the glyphs of a word that was set without the edits, by HarfBuzz or by `set`. It starts at 0 on the left.
  adjust(glyphs, rtl) {
    const unedited = new View(this.font);
    const [leading, trailing] = rtl ? ["right", "left"] : ["left", "right"];
    let [base, shift] = [null, 0];
    const moved = glyphs.map(({ name, x, y, advance }) => {
      if (advance) {
        if (base) shift += this.kerning(base, name, rtl) - unedited.kerning(base, name, rtl) + this.addedWhite(base, trailing);
        shift += this.addedWhite(name, leading);
        base = name;
      }
      const anchor = !advance && this.anchors.find(({ glyph, marks }) => glyph === base && marks.includes(name));
      return { ...this.font.glyphs[name], name, advance, x: x + (rtl ? -shift : shift) + (anchor?.x ?? 0), y: y + (anchor?.y ?? 0) };
    });
    const bodies = moved.filter((glyph) => glyph.advance);
    const left = bodies.length ? Math.min(...bodies.map(({ name, x }) => x - this.addedWhite(name, "left"))) : 0;
    const right = Math.max(left + 1, ...bodies.map(({ name, x, advance }) => x + advance + this.addedWhite(name, "right")));
    return { placed: moved.map((glyph) => ({ ...glyph, x: glyph.x - left })), width: right - left };
  }
}
