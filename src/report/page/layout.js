// Places the members of a view, the same way every time.

/**
 * The wanted distance between each two of n nodes. An edge is longer the more its ends' neighbours
 * differ, which gives crowded parts their room (Gansner, Koren & North 2004).
 */
function distancesOf(n, edges) {
  const near = range(n).map((node) => new Set([node]));
  for (const [a, b] of edges) {
    near[a].add(b);
    near[b].add(a);
  }
  const distances = range(n).map(() => new Float64Array(n).fill(Infinity));
  for (const [a, b] of edges) {
    const shared = [...near[a]].filter((node) => near[b].has(node)).length;
    const differing = near[a].size + near[b].size - 2 * shared;
    distances[a][b] = distances[b][a] = Math.sqrt(1 + 0.55 * shared + 0.35 * differing);
  }
  for (let via = 0; via < n; ++via) {
    for (const row of distances) {
      for (let b = 0; b < n; ++b) row[b] = Math.min(row[b], row[via] + distances[via][b]);
    }
  }
  const widest = greatest(distances.map((row) => greatest(row.filter(Number.isFinite))));
  const apart = 1 + 0.7 * Math.max(2, widest); // for nodes that no path joins
  return distances.map((row) => row.map((distance) => (distance < Infinity ? distance : apart)));
}

/** Moves two points along their line, by `rate` of the way to `distance` apart. */
function relax(p, q, distance, rate) {
  const dx = p.x - q.x;
  const dy = p.y - q.y;
  const now = Math.sqrt(dx * dx + dy * dy) || 1e-9;
  const pull = (rate * (now - distance)) / (2 * now);
  p.x -= pull * dx;
  p.y -= pull * dy;
  q.x += pull * dx;
  q.y += pull * dy;
}

/** Minimises Σ (‖p_a − p_b‖ − d_ab)² / d_ab² a pair at a time (Zheng, Pawar & Goodman 2018). */
function minimiseStress(distances, pairs) {
  const ROUNDS = 40;
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const points = distances.map(() => ({ x: random(), y: random() }));
  const start = greatest(distances.map(greatest)) ** 2;
  for (let round = 0; round < ROUNDS; ++round) {
    const rate = start * (0.1 / start) ** (round / (ROUNDS - 1));
    for (let i = 0; i < pairs.length; ++i) {
      const pick = i + Math.floor(random() * (pairs.length - i));
      [pairs[i], pairs[pick]] = [pairs[pick], pairs[i]];
      const [a, b] = pairs[i];
      relax(points[a], points[b], distances[a][b], Math.min(1, rate / distances[a][b] ** 2));
    }
  }
  return points;
}

/** Turns the points so that their long axis makes `angle` with the horizontal. */
function turn(points, angle) {
  const middle = centreOf(points);
  const moment = (term) => sum(points.map((p) => term(p.x - middle.x, p.y - middle.y)));
  const by =
    angle -
    Math.atan2(
      moment((x, y) => 2 * x * y),
      moment((x, y) => x * x - y * y),
    ) /
      2;
  const [cos, sin] = [Math.cos(by), Math.sin(by)];
  for (const p of points) [p.x, p.y] = [cos * p.x - sin * p.y, sin * p.x + cos * p.y];
}

function centreOf(points) {
  const mean = (axis) => sum(points.map((p) => p[axis])) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/** Scales the points to fill the box, but by no more than `most`, nor much more along one axis. */
function fit(points, width, height, most) {
  const axes = [
    ["x", width, 56],
    ["y", height, 28],
  ].map(([axis, size, margin]) => {
    const values = points.map((p) => p[axis]);
    const [low, high] = [least(values), greatest(values)];
    return { axis, size, middle: (low + high) / 2, scale: (size - 2 * margin) / (high - low) };
  });
  const limit = Math.min(most, 1.4 * Math.min(axes[0].scale, axes[1].scale));
  for (const { axis, size, middle, scale } of axes) {
    for (const p of points) p[axis] = size / 2 + (p[axis] - middle) * Math.min(scale, limit);
  }
}

/** A point in the box for each of n nodes, with room between them for their names. */
function layOut(n, edges, width, height) {
  const pairs = range(n).flatMap((a) => range(a).map((b) => [a, b]));
  const points = minimiseStress(distancesOf(n, edges), pairs);
  turn(points, width >= height ? 0 : Math.PI / 2);
  fit(points, width, height, 90);
  const room = Math.min(70, 0.58 * Math.sqrt((width * height) / n));
  for (let round = 0; round < 30; ++round) {
    for (const [a, b] of pairs) {
      const [p, q] = [points[a], points[b]];
      if ((p.x - q.x) ** 2 + (p.y - q.y) ** 2 < room ** 2) relax(p, q, room, 0.5);
    }
    fit(points, width, height, 1);
  }
  return points;
}
