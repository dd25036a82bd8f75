// The page's data, and the making of elements. Text from a font enters only through text nodes and attribute values.

const data = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);
const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);
const signed = (value) => String(Math.round(value * 10) / 10).replace("-", "−");
const counted = (number, noun, plural = `${noun}s`) => `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
const keyLabel = (key) => key.replace(/^(public\.kern[12]\.|@MMK_[LR]_)/, "@");
const RIGHT_TO_LEFT = "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc";
const readsRtl = (text) => new RegExp(`[${RIGHT_TO_LEFT}]`).test(text);

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, value);
  }
  for (const child of children.flat().filter(Boolean)) element.append(child);
  return element;
}

// Each right-to-left word is isolated, or it would draw the numbers after it into its own direction.
function sentence(text, word) {
  const pieces = word && readsRtl(word) ? text.split(word) : [text];
  const isolated = (piece) => piece.split(new RegExp(`([${RIGHT_TO_LEFT}]+)`)).map((part, at) => (at % 2 ? html("bdi", {}, part) : part));
  return pieces.flatMap((piece, at) => [at > 0 && html("bdi", { dir: "rtl" }, word), ...isolated(piece)]);
}

async function copy(text, button) {
  const label = button.textContent;
  button.textContent = await navigator.clipboard.writeText(text).then(() => "Copied", () => "Select the text to copy it");
  setTimeout(() => (button.textContent = label), 1200);
}
