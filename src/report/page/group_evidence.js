// The figures of a whole result of groups.

/** How many of the values fall in each of `count` bins. */
function tally(values, count, binOf) {
  const bins = new Array(count).fill(0);
  for (const value of values) ++bins[Math.min(count - 1, binOf(value))];
  return bins;
}

function showSizes() {
  const MOST_BINS = 24;
  const [low, high] = [least(data.groupSizes), greatest(data.groupSizes)];
  const count = Math.min(MOST_BINS, high - low + 1);
  const names = range(count).map(
    (i) => `${low + i}${i === count - 1 && low + i < high ? "+" : ""}`,
  );
  drawColumns(
    $("sizes"),
    names,
    tally(data.groupSizes, count, (size) => size - low),
    "members",
  );
}

function showConfidence() {
  const known = data.confidence.filter((value) => value !== null);
  drawColumns(
    $("confidence"),
    range(10).map((i) => `${10 * i}+`),
    tally(known, 10, (value) => Math.floor(10 * value)),
    "probability of being a true group, %",
  );
}

function showEvidence() {
  showHeading("Groups", [
    ["groups", formatNumber(groups.count)],
    ["members", formatNumber(data.labels.length)],
    [`${ROW_NOUN}s`, formatNumber(data.rows)],
    ["unexplained", formatNumber(unexplained.count)],
  ]);
  showFacts($("evidence"), [
    ["Status", data.status.replace("_", " ")],
    ["Objective", formatNumber(data.objective, 9)],
    ["Best found with fractional weights", formatNumber(data.relaxation, 9)],
    ["Proven lower bound", formatNumber(data.lowerBound, 9)],
    ["Gap", `${formatNumber(Math.max(0, 100 * data.gap), 3)}%`],
    ["Noise allowed in a count", formatNumber(data.noise)],
  ]);
  $("estimate-note").hidden = data.status !== "estimated";
  $("confidence-card").hidden = !data.confidence;
  $("key-doubtful").hidden = !data.confidence?.some((value) => (value ?? 1) < 0.5);
  $("key-counts").hidden = counts.count === 0;
  $("key-unexplained").hidden = unexplained.count === 0;
  $("sizes").parentNode.hidden = groups.count === 0;
  if (groups.count > 0) showSizes();
  if (data.confidence) showConfidence();
}
