// Words about a member, a group or an unexplained count.

const ROW_NOUN = { 2: "pair", 3: "triple" }[data.order] ?? "subset";
const MAX_CHIPS = 200;

/** The first `most` names of a set, and how many more there are. */
function listNames(members, most) {
  const names = [...members.slice(0, most)].map((member) => data.labels[member]).join(", ");
  return members.length > most ? `${names} and ${formatNumber(members.length - most)} more` : names;
}

/** What the counts say for a group: how often its rows were seen, and how many no other explains. */
function describeSupport(group) {
  const members = groups.members(group);
  const rows = members.length <= MAX_CHIPS ? counts.within(new Set(members)) : [];
  if (rows.length === 0) return "";
  const isOwn = (row) => {
    const [first, ...rest] = counts.members(row);
    return groups
      .holding(first)
      .every(
        (other) =>
          other === group || !rest.every((member) => groups.members(other).includes(member)),
      );
  };
  const own = rows.filter(isOwn).length;
  const weights = rows.map((row) => counts.weights[row]);
  const span = [...new Set([least(weights), greatest(weights)])].map((weight) =>
    formatNumber(weight),
  );
  const seen = counts.weights.length > 0 ? `, with count ${span.join(" to ")}` : "";
  return `${plural(rows.length, ROW_NOUN)} seen${seen}; ${formatNumber(own)} in no other group.`;
}

/** A heading and a sentence. */
function describe({ sets, index, member }) {
  if (!sets) {
    const [held, left] = [groups, unexplained].map((each) => each.holding(member).length);
    const rest = left > 0 ? `, and in ${plural(left, "unexplained count")}` : "";
    return [data.labels[member], `In ${plural(held, "group")}${rest}.`];
  }
  const weight = sets.weights[index];
  if (sets === unexplained) {
    const excess = `${formatNumber(Math.abs(weight))} ${weight > 0 ? "more" : "less"}`;
    return [`Unexplained ${ROW_NOUN}`, `Its count is ${excess} than the groups give.`];
  }
  const confidence = data.confidence?.[index] ?? null;
  const sure = confidence === null ? "" : ` · confidence ${formatShare(confidence)}`;
  return [
    `Group of ${formatNumber(sets.size(index))} · weight ${formatNumber(weight)}${sure}`,
    describeSupport(index),
  ];
}

function showDetails(target, onSelect) {
  if (!target) {
    $("details").replaceChildren(
      html(
        "p",
        {},
        "Pick a row, a group or a member to see what supports it. ",
        "Keys: ↑ and ↓ move in the table, / searches, Enter picks a member, and Esc clears.",
      ),
    );
    return;
  }
  const [heading, sentence] = describe(target);
  const members = target.sets ? [...target.sets.members(target.index).slice(0, MAX_CHIPS)] : [];
  $("details").replaceChildren(
    html("h2", {}, heading),
    html("p", {}, sentence),
    html(
      "div",
      { class: "chips" },
      ...members.map((member) =>
        html("button", { type: "button", click: () => onSelect({ member }) }, data.labels[member]),
      ),
    ),
  );
}
