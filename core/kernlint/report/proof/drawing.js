// Pictures of runs of glyphs.

let clips = 0;

const outline = (glyph, attributes = {}) => svg("path", { d: glyph.path, transform: `translate(${glyph.y ? [glyph.x, glyph.y] : glyph.x})`, ...attributes });
const upright = (...children) => svg("g", { transform: "scale(1 -1)" }, ...children);

function whiteArea(font, [left, right]) {
  if (!left.right || !right.left) return null;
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
    return [svg("clipPath", { id }, outline(glyph)), svg("g", { "clip-path": `url(#${id})` }, marks)];
  });
}

// `shown` is "white" or "contact", between the first glyph and the last. `room` is the least width, in ems.
function setting(view, names, rtl, { size, shown, room = 0 }) {
  const { font } = view;
  const { placed, width } = view.set(names, rtl);
  if (!placed.length) return null;
  const [top, bottom] = [font.capHeight * 1.3, font.capHeight * -0.34];
  const span = Math.max(width, room * font.em, ...placed.map((glyph) => (glyph.advance ? 0 : glyph.x + glyph.box[2])));
  const ends = shown && placed.length > 1 ? (rtl ? [placed.at(-1), placed[0]] : [placed[0], placed.at(-1)]) : null;
  const guides = ends ? [0, font.xHeight, font.capHeight].map((y) => svg("line", { class: "guide", x1: 0, x2: span, y1: y, y2: y })) : [];
  const drawing = upright(guides, ends && shown === "white" && whiteArea(font, ends), placed.map((glyph) => outline(glyph)), ends && shown === "contact" && contact(font, ends));
  const box = { viewBox: `0 ${-top} ${span} ${top - bottom}`, width: (span * size) / font.em, role: "img", "aria-label": names.join(" ") };
  return svg("svg", box, drawing);
}

// A word as HarfBuzz set it. Its frame holds it in all the `views`, and has room for tall stacks of marks.
function shapedSetting(view, views, { glyphs, contact: places }, rtl, { size, marked = false }) {
  const { font } = view;
  const everywhere = views.flatMap((each) => each.adjust(glyphs, rtl).placed);
  const reach = (side) => everywhere.map((glyph) => glyph.box[side] + (side % 2 ? glyph.y : glyph.x));
  const pad = font.em / 12;
  const [left, bottom, right, top] = [Math.min(...reach(0)) - pad, Math.min(...reach(1)) - pad, Math.max(...reach(2)) + pad, Math.max(...reach(3)) + pad];
  const { placed } = view.adjust(glyphs, rtl);
  const pair = marked && places ? places.map((at) => placed[at]) : [];
  const ink = placed.map((glyph) => outline(glyph, pair.length && !pair.includes(glyph) ? { class: "bystander" } : {}));
  const box = { viewBox: `${left} ${-top} ${right - left} ${top - bottom}`, width: ((right - left) * size) / font.em, role: "img", "aria-label": glyphs.map(({ name }) => name).join(" ") };
  return svg("svg", box, upright(ink, contact(font, pair)));
}
