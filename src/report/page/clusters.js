// The page of clusters: one selection, shown at once in the tables and the pictures.

const selected = { cluster: null, row: null };
const nameOf = (row) => data.names[row] ?? `Row ${row + 1}`;
const shareWithin = (cluster) => data.within[cluster] / data.total[cluster] || 0;
const fitOf = (row) => (data.labels[row] < 0 ? null : data.fits[row]);

const clusterName = (cluster) =>
  html(
    "span",
    { class: "named" },
    html("span", { class: `swatch ${cluster < 0 ? "absent" : `c${cluster % COLOURS}`}` }),
    cluster < 0 ? "none" : cluster,
  );

const clusterTable = new Table(
  [
    { title: "Cluster", text: true, key: (cluster) => cluster, show: clusterName },
    {
      title: "Points",
      key: (cluster) => sizes[cluster],
      show: (cluster) => formatNumber(sizes[cluster]),
    },
    { title: "Affinity within", key: shareWithin, show: (cluster) => meter(shareWithin(cluster)) },
    {
      title: "Nearest",
      key: (cluster) => data.nearest[cluster] ?? -1,
      show: (cluster) => data.nearest[cluster] ?? "–",
    },
  ],
  { label: "Clusters", onSelect: selectCluster },
);

const pointTable = new Table(
  [
    { title: "Point", text: true, key: (row) => row, show: nameOf },
    {
      title: "Cluster",
      text: true,
      key: (row) => data.labels[row],
      show: (row) => clusterName(data.labels[row]),
    },
    { title: "Fit", key: (row) => fitOf(row) ?? -2, show: (row) => fitOf(row)?.toFixed(3) ?? "–" },
  ],
  { label: "Points", onSelect: selectRow },
);

function listPoints() {
  const query = $("search").value.trim().toLowerCase();
  const rows = range(data.labels.length).filter(
    (row) =>
      (selected.cluster ?? data.labels[row]) === data.labels[row] &&
      (!query || nameOf(row).toLowerCase().includes(query)),
  );
  $("points-title").textContent =
    selected.cluster === null ? "Points" : `Points of cluster ${selected.cluster}`;
  pointTable.show($("points"), rows, "Nothing matches.");
}

function drawPictures() {
  drawMatrix($("matrix"), selected);
  drawEmbedding($("embedding"), selected);
}

function selectCluster(cluster) {
  Object.assign(selected, { cluster, row: null });
  clusterTable.select(cluster);
  listPoints();
  pointTable.select(null);
  drawPictures();
}

function selectRow(row) {
  if (row !== null && !pointTable.items.includes(row)) {
    $("search").value = "";
    selectCluster(null);
  }
  selected.row = row;
  pointTable.select(row);
  drawEmbedding($("embedding"), selected);
}

$("matrix").addEventListener("click", (event) => {
  const cluster = clusterAt($("matrix"), event.offsetY);
  selectCluster(cluster === selected.cluster ? null : cluster);
});
$("embedding").addEventListener("click", (event) =>
  selectRow(rowAt($("embedding"), event.offsetX, event.offsetY)),
);
$("search").addEventListener("input", listPoints);
addEventListener("keydown", (event) => event.key === "Escape" && selectCluster(null));
addEventListener("theme", drawPictures);

const withinAll = formatShare(sum(data.within) / sum(data.total) || 0);
showHeading("Clusters", [
  ["clusters", formatNumber(data.clusters)],
  ["points", formatNumber(data.labels.length)],
  ["affinity within clusters", withinAll],
]);
showFacts($("evidence"), [
  ["Status", data.status.replace("_", " ")],
  ["Model", data.method],
  ["Worst duality gap", data.gap === null ? "–" : `${formatNumber(100 * data.gap, 2)}%`],
  ["Points in no cluster", formatNumber(data.labels.length - sum(sizes))],
]);
$("matrix-note").textContent =
  "How much each point helps to explain another. Clear clusters are blocks on the diagonal." +
  (sum(sizes) > matrixSide
    ? ` A cell spans about ${formatNumber(sum(sizes) / matrixSide, 2)} points each way.`
    : "");
clusterTable.show($("clusters"), range(data.clusters), "There are no clusters.");
pointTable.sortBy(pointTable.columns[2], true);
listPoints();
whenSized($("matrix"), drawPictures);
if (data.eigenvalues.length > 0) drawEigenvalues($("eigenvalues"));
