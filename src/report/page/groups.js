// The page of groups: one selection, shown at once in the table, the drawing and the details.
// A target is { sets, index } for a group or an unexplained count, { member }, or null.

const state = { selected: null, hovered: null, listed: groups, member: null, centre: null };
const same = (a, b) => a?.sets === b?.sets && a?.index === b?.index && a?.member === b?.member;
const drawing = new Drawing($("network"), { onSelect: select, onHover: hover });

function makeTable(sets, label, weightTitle) {
  const swatch = (index) =>
    sets !== groups
      ? ""
      : html("span", {
          class: `swatch ${drawing.colours.has(index) ? `c${drawing.colours.get(index)}` : "absent"}`,
        });
  const columns = [
    {
      title: "Members",
      text: true,
      key: (index) => sets.members(index)[0],
      show: (index) =>
        html("span", { class: "named" }, swatch(index), listNames(sets.members(index), 12)),
    },
  ];
  const addNumber = (title, key, show = formatNumber) =>
    columns.push({ title, key: (index) => key(index) ?? -1, show: (index) => show(key(index)) });
  if (sets === groups) addNumber("Size", (index) => sets.size(index));
  addNumber(weightTitle, (index) => sets.weights[index]);
  if (sets === groups && data.confidence) {
    addNumber(
      "Confidence",
      (index) => data.confidence[index],
      (value) => (value === null ? "–" : meter(value)),
    );
  }
  const targetOf = (index) => (index === null ? null : { sets, index });
  const table = new Table(columns, {
    label,
    onSelect: (index) => select(targetOf(index)),
    onHover: (index) => hover(targetOf(index)),
  });
  table.sortBy(columns[1]);
  return table;
}

const tables = new Map([
  [groups, makeTable(groups, "Groups", "Weight")],
  [unexplained, makeTable(unexplained, "Unexplained counts", "Left over")],
]);

/** Without case or accents, so that "zoe" finds "Zoë". */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const foldedLabels = () => (data.foldedLabels ??= data.labels.map(fold));

/** The sets that have a member for each of the search's terms, or else a name with all of it. */
function search(sets) {
  if (state.member !== null) return [...sets.holding(state.member)];
  const query = fold($("search").value).trim();
  if (!query) return range(sets.count);
  const withAll = (terms) => {
    const matched = new Uint16Array(sets.count);
    terms.forEach((term, i) =>
      foldedLabels().forEach((label, member) => {
        if (!label.includes(term)) return;
        for (const set of sets.holding(member)) if (matched[set] === i) ++matched[set];
      }),
    );
    return range(sets.count).filter((set) => matched[set] === terms.length);
  };
  const whole = query.includes(",") ? withAll([query]) : [];
  return whole.length > 0
    ? whole
    : withAll(
        query
          .split(",")
          .map((term) => term.trim())
          .filter(Boolean),
      );
}

function list(sets) {
  state.listed = sets;
  $("list-groups").ariaPressed = sets === groups;
  $("list-unexplained").ariaPressed = sets === unexplained;
  $("network").classList.toggle("showing-rest", sets === unexplained);
  const none = sets === groups ? "No groups were found." : "The groups explain every count.";
  tables.get(sets).show($("table"), search(sets), sets.count > 0 ? "Nothing matches." : none);
}

function filterBy(member) {
  state.member = member;
  $("search").value = member === null ? "" : data.labels[member];
  list(state.listed);
}

/** Draws the neighbourhood of `state.centre`, or everything if there is none. */
function draw() {
  const { sets, index, member } = state.centre ?? {};
  const seeds = sets ? sets.members(index) : [member];
  const view = state.centre
    ? neighbourhood(seeds, sets === groups ? index : undefined)
    : wholeView();
  const notes = [state.centre ? `Around ${listNames(seeds, 3)}` : "The whole network"];
  if (seeds.length > view.members.size) notes.push(`${view.members.size} of them drawn`);
  if (view.omitted > 0) notes.push(`no room for ${plural(view.omitted, "more group")}`);
  $("view").textContent = notes.join(" · ");
  drawing.show(view);
  drawing.highlight(state.selected);
  tables.get(groups).render();
}

function select(target) {
  state.selected = target;
  state.hovered = null;
  if (target?.member !== undefined) filterBy(target.member);
  if (!target && state.member !== null) filterBy(null);
  if (target?.sets && state.listed !== target.sets) list(target.sets);
  if (target?.sets && !tables.get(target.sets).items.includes(target.index)) filterBy(null);
  if (target && (!fitsWhole || $("zoom").ariaPressed === "true")) {
    state.centre = target;
    draw();
  }
  drawing.highlight(target);
  for (const [sets, table] of tables) table.select(target?.sets === sets ? target.index : null);
  showDetails(target, (member) => {
    select(member);
    $("search").focus({ preventScroll: true }); // the pressed button is gone
  });
}

function hover(target) {
  if (target?.sets === groups && !drawing.colours.has(target.index)) target = null;
  if (target?.sets === unexplained && state.centre) target = null;
  if (same(target, state.hovered)) return;
  state.hovered = target;
  drawing.highlight(target ?? state.selected);
}

const firstTarget = () => (groups.count > 0 ? { sets: groups, index: 0 } : { member: 0 });

$("zoom").hidden = !fitsWhole || data.labels.length === 0;
$("zoom").addEventListener("click", () => {
  const near = $("zoom").ariaPressed !== "true";
  $("zoom").ariaPressed = near;
  state.centre = null;
  if (near) select(state.selected ?? firstTarget());
  else draw();
});
$("list-groups").addEventListener("click", () => list(groups));
$("list-unexplained").addEventListener("click", () => list(unexplained));
$("search").addEventListener("input", () => {
  state.member = null;
  list(state.listed);
});
$("search").addEventListener("keydown", (event) => {
  const query = fold($("search").value).trim();
  if (event.key !== "Enter" || !query) return;
  const member = [
    data.labels.indexOf($("search").value),
    foldedLabels().indexOf(query),
    foldedLabels().findIndex((label) => label.includes(query)),
  ].find((found) => found >= 0);
  if (member !== undefined) select({ member });
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") select(null);
  if (event.key !== "/" || event.target === $("search")) return;
  event.preventDefault();
  $("search").select();
  $("search").focus();
});

showEvidence();
list(groups);
showDetails(null);
if (!fitsWhole) state.centre = firstTarget();
whenSized($("network").parentNode, draw);
