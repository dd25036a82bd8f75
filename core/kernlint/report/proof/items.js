// The findings, proposals or changes of the page, and the edits that each stands for.

const isDiff = data.mode === "diff";
const isProposals = data.mode === "proposals";
const CHOSEN = isProposals ? "take" : "fix";
const MARKS = { check: ["accept", "fix"], proposals: ["reject", "take"], diff: [] }[data.mode];
const items = data.files.flatMap((file) =>
  file.items.map((item, rank) => ({ ...item, search: `${item.search}\n${isDiff ? "" : item.id}`, file, rank, font: file.masters[item.master], tried: item.suggested, mark: null })),
);

// One for each master. A value of one's own is for the master that is drawn, and changes it as `kernlint fix` would.
function editsOf(item) {
  return item.edits.map((edit, at) => {
    if (at || item.tried === item.suggested) return edit;
    if (edit.margin) return { ...edit, changes: [], margin: { ...edit.margin, amount: item.tried - item.current } };
    return { ...edit, changes: edit.changes.map((change) => (change.value === edit.changes[0].value ? { ...change, value: item.tried } : change)) };
  });
}

// A proposed entry comes with the new groups that it names.
function withNeeded(chosen) {
  if (!isProposals) return chosen;
  const keys = new Set(chosen.flatMap((item) => item.needs.map((group) => `${item.master}\n${group}`)));
  return [...new Set([...chosen, ...items.filter((item) => item.group && keys.has(`${item.master}\n${item.group}`))])];
}

function editedView(file, master, chosen) {
  const edits = withNeeded(chosen.filter((item) => item.file === file)).flatMap(editsOf);
  return new View(file.masters[master], edits.filter((edit) => edit.master === master));
}

// The two states to compare: each has a title, a value, a view, and the runs to draw in it.
function statesOf(item) {
  const { file, font, runs } = item;
  if (isDiff) {
    return [
      { title: "Before", value: item.current, view: new View(file.masters[item.old_master]), runs: item.old_runs },
      { title: "After", value: item.suggested, view: new View(font), runs },
    ];
  }
  const asPair = (value) => new View(font, [{ rtl: item.rtl, changes: [{ entry: runs.pair, value }] }]);
  const isBuilt = item.concern === "build" && item.current !== null;
  const now = { title: "Now", value: item.current, view: isBuilt ? asPair(item.current) : new View(font), runs };
  const hasEdit = item.edits.length > 0;
  if (!hasEdit && item.suggested === null) return [now];
  const view = hasEdit ? new View(font, withNeeded([item]).map((each) => editsOf(each)[0])) : asPair(item.tried);
  return [now, { title: item.tried === item.suggested ? "Suggested" : "Your value", value: item.tried, view, runs }];
}
