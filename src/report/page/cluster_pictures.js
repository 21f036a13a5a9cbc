// The three pictures of a clustering. `selected` has a cluster and a row, each of which may be null.

const sizes = new Array(data.clusters).fill(0);
for (const label of data.labels) if (label >= 0) ++sizes[label];
/** Where each cluster's block starts in the sorted matrix, as a share of its side. */
const blockStarts = [0];
for (const size of sizes) blockStarts.push(blockStarts.at(-1) + size / sum(sizes));

const themeColour = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const palette = () => range(COLOURS).map((i) => themeColour(`c${i}`));

/** A cleared context in the page's own pixels. */
function contextOf(canvas) {
  canvas.width = canvas.height = Math.round(canvas.clientWidth * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  return context;
}

const MATRIX_MARGIN = 24;
const matrixSide = Math.sqrt(data.cells.length);

/** One pixel a cell. A few heavy cells would leave the rest faint, so the top tenth saturates. */
function matrixImage() {
  const filled = Float32Array.from(data.cells.filter((cell) => cell > 0)).sort();
  const full = filled[Math.floor(0.9 * filled.length)];
  const context = html("canvas", { width: matrixSide, height: matrixSide }).getContext("2d");
  const image = context.createImageData(matrixSide, matrixSide);
  data.cells.forEach((cell, i) => (image.data[4 * i + 3] = 255 * (cell / full) ** 0.7));
  context.putImageData(image, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillStyle = themeColour("ink");
  context.fillRect(0, 0, matrixSide, matrixSide);
  return context.canvas;
}

function drawMatrix(canvas, selected) {
  const context = contextOf(canvas);
  if (matrixSide === 0) return;
  const side = canvas.clientWidth - MATRIX_MARGIN - 1;
  context.translate(MATRIX_MARGIN, MATRIX_MARGIN);
  context.imageSmoothingEnabled = side * devicePixelRatio < 2 * matrixSide;
  context.drawImage(matrixImage(), 0, 0, side, side);
  context.strokeStyle = themeColour("line");
  context.strokeRect(0, 0, side, side);
  const colours = palette();
  let lastName = -Infinity;
  for (const cluster of range(data.clusters)) {
    const from = side * blockStarts[cluster];
    const length = side * blockStarts[cluster + 1] - from;
    const middle = from + length / 2;
    context.fillStyle = colours[cluster % COLOURS];
    context.fillRect(from, -6, length, 4);
    context.fillRect(-6, from, 4, length);
    context.globalAlpha = 0.18;
    context.fillRect(from, from, length, length);
    if (cluster === selected.cluster) {
      context.fillRect(from, 0, length, side);
      context.fillRect(0, from, side, length);
    }
    context.globalAlpha = 1;
    if (middle - lastName < 22) continue;
    lastName = middle;
    context.fillStyle = themeColour("muted");
    context.fillText(cluster, middle, -15);
    context.fillText(cluster, -16, middle);
  }
}

/** The cluster whose block holds a height in the matrix, or null. */
function clusterAt(canvas, y) {
  const share = (y - MATRIX_MARGIN) / (canvas.clientWidth - MATRIX_MARGIN - 1);
  const after = blockStarts.findIndex((start) => start > share);
  return after > 0 ? after - 1 : null;
}

/** Where the embedding's origin lies on the canvas, and the radius of its circle. */
const scaleOf = (canvas) => [canvas.clientWidth / 2, canvas.clientWidth / 2 - 28];

/** Rows that fit perfectly would hide each other, so each is nudged by up to two percent. */
function placeOf(row) {
  const [angle, length] = [2.39996 * row, 0.02 * Math.sqrt((row * 0.75488) % 1)];
  return [data.x[row] + length * Math.cos(angle), data.y[row] + length * Math.sin(angle)];
}

function drawEmbedding(canvas, selected) {
  const MOST_POINTS = 30000;
  const context = contextOf(canvas);
  const [zero, unit] = scaleOf(canvas);
  const circle = (x, y, radius) => {
    context.beginPath();
    context.arc(zero + unit * x, zero + unit * y, radius, 0, 2 * Math.PI);
  };
  context.strokeStyle = themeColour("line");
  circle(0, 0, unit);
  context.stroke();

  const colours = palette();
  const rows = data.labels.length;
  data.labels.forEach((label, row) => {
    if (label < 0) return;
    // Multiples of the golden ratio give an even sample, whatever the order of the rows.
    if ((row * 0.6180339887) % 1 > MOST_POINTS / rows) return;
    context.globalAlpha = (selected.cluster ?? label) === label ? 0.6 : 0.08;
    context.fillStyle = colours[label % COLOURS];
    circle(...placeOf(row), rows > 5000 ? 1.5 : rows > 500 ? 2.4 : 3.5);
    context.fill();
  });

  context.globalAlpha = 1;
  const every = Math.ceil((18 * data.clusters) / (2 * Math.PI * unit));
  range(data.clusters).forEach((cluster) => {
    if (cluster % every !== 0 && cluster !== selected.cluster) return;
    const [out, angle] = [unit + 17, (2 * Math.PI * cluster) / data.clusters];
    context.fillStyle = themeColour(cluster === selected.cluster ? "ink" : "muted");
    context.fillText(cluster, zero + out * Math.cos(angle), zero + out * Math.sin(angle));
  });
  if (selected.row === null || data.labels[selected.row] < 0) return;
  context.strokeStyle = themeColour("ink");
  context.lineWidth = 2;
  circle(...placeOf(selected.row), 7);
  context.stroke();
}

/** The row whose point in the embedding lies nearest to a place, or null if none is close. */
function rowAt(canvas, x, y) {
  const [zero, unit] = scaleOf(canvas);
  const distances = data.labels.map((label, row) =>
    label < 0 ? Infinity : Math.hypot(zero + unit * data.x[row] - x, zero + unit * data.y[row] - y),
  );
  const nearest = least(distances);
  return nearest < 16 ? distances.indexOf(nearest) : null;
}

function drawEigenvalues(container) {
  const values = data.eigenvalues
    .slice(0, Math.max(12, 2 * data.clusters))
    .map((v) => Math.max(0, v));
  const names = values.map((_, i) => `${i + 1}`);
  drawChart(container, { values, names, axis: "rank", finest: 1e-3 }, (x, y, step) => [
    svg("path", { class: "cut", d: `M${x(data.clusters - 0.5)} 0V${y(0)}` }),
    ...values.map((value, i) =>
      svg(
        "circle",
        {
          class: i < data.clusters ? "value used" : "value",
          cx: x(i),
          cy: y(value),
          r: Math.min(4.5, 1 + step / 4),
        },
        svg("title", {}, `${i + 1}: ${formatNumber(value)}`),
      ),
    ),
  ]);
}
