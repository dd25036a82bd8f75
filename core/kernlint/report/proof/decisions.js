// What the designer has marked: kept in the browser for this state of the font, and turned into commands.

const LONGEST_COMMAND = 1500;
const storageKey = (file) => `kernlint ${data.mode} ${file.fingerprint}`;
const unchanged = (item) => `${item.current} ${item.suggested}`;

function stored(file) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(file))) ?? {};
  } catch {
    $("unsaved").hidden = false;
    return {};
  }
}

// Gives the item that was last shown. The marks of items that this page does not list are kept too.
function restoreDecisions() {
  let last = null;
  for (const file of data.files) {
    const { marks = {}, place, text } = stored(file);
    if (text) $("own-text").value = text;
    for (const item of items.filter((each) => each.file === file)) {
      const [mark, tried, state] = own(marks, item.id) ?? [];
      if (state === unchanged(item) && (mark !== CHOSEN || item.fixable)) Object.assign(item, { mark, tried });
      if (item.id === place) last = item;
    }
  }
  return last;
}

function saveDecisions(current) {
  for (const file of data.files) {
    const marks = stored(file).marks ?? {};
    for (const item of items.filter((each) => each.file === file)) {
      if (item.mark || item.tried !== item.suggested) marks[item.id] = [item.mark, item.tried, unchanged(item)];
      else delete marks[item.id];
    }
    try {
      localStorage.setItem(storageKey(file), JSON.stringify({ marks, place: current?.file === file && current.id, text: $("own-text").value }));
    } catch {
      $("unsaved").hidden = false;
    }
  }
}

function requests(file, mark) {
  return items
    .filter((item) => item.file === file && item.mark === mark)
    .flatMap(({ id, master_ids: [drawn, ...others], tried, suggested }) => (mark === CHOSEN && tried !== suggested ? [`${drawn}=${tried}`, ...others] : [id]));
}

// PowerShell would read an id such as 1e000005 as a number, and takes curly quotes for straight ones.
function quoted(word) {
  if ($("shell").value === "powershell") return /^--[a-z-]+$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

// It is named by what it holds, so that a command never reads an older one.
function decisionsFile(file) {
  const text = MARKS.flatMap((mark) => requests(file, mark).map((request) => `${mark} ${request}\n`)).join("");
  const digest = [...`${file.fingerprint}${text}`].reduce((hash, character) => Math.imul(hash ^ character.codePointAt(0), 16777619) >>> 0, 2166136261);
  return text.length > LONGEST_COMMAND ? { name: `kernlint-${digest.toString(16)}.txt`, text } : null;
}

// Accepting comes first, since a fix can change the other findings.
function commandsFor(file) {
  const saved = decisionsFile(file);
  return data.commands.flatMap(({ mark, name, options }) => {
    const ids = requests(file, mark);
    const words = [file.path, ...options, ...(saved ? ["--decisions", `~/Downloads/${saved.name}`] : ids)];
    return ids.length ? [`kernlint ${name} ${words.map(quoted).join(" ")}`] : [];
  });
}

function showCommands() {
  const lines = data.files.flatMap(commandsFor);
  $("commands").hidden = !lines.length;
  $("lines").textContent = lines.join("\n");
  $("save").hidden = !data.files.some(decisionsFile);
}

function downloadDecisions() {
  for (const { name, text } of data.files.map(decisionsFile).filter(Boolean)) {
    html("a", { href: URL.createObjectURL(new Blob([text], { type: "text/plain" })), download: name }).click();
  }
}
