// The geometry of a drawing: the outlines and colours of groups, and the places of names.

const NAME_HEIGHT = 13;
const ruler = html("canvas").getContext("2d");
ruler.font = `500 11.5px ${getComputedStyle(document.body).fontFamily}`;

/**
 * An outline that passes round each point at `radius`, and sags towards the middle in between.
 * Unlike a convex hull it has a tip at every member, and so seems to hold no one else.
 */
function webPath(points, middle, radius) {
  const tips = points
    .map((p) => ({ ...p, angle: Math.atan2(p.y - middle.y, p.x - middle.x) }))
    .sort((p, q) => p.angle - q.angle);
  const sag = points.length > 3 ? 0.6 : 0.75;
  const bends = tips.map((p, i) => {
    const q = tips[(i + 1) % tips.length];
    const between = centreOf([p, q]);
    return {
      x: between.x + sag * (middle.x - between.x),
      y: between.y + sag * (middle.y - between.y),
    };
  });
  const heading = (p, q) => Math.atan2(q.y - p.y, q.x - p.x);
  const beside = (p, angle, by) =>
    `${(p.x + by * Math.sin(angle)).toFixed(1)} ${(p.y - by * Math.cos(angle)).toFixed(1)}`;
  const steps = tips.map((p, i) => {
    const next = (i + 1) % tips.length;
    const [q, bend] = [tips[next], bends[i]];
    const [arriving, leaving] = [heading(bend, q), heading(q, bends[next])];
    const waist = points.length === 2 ? -0.2 * radius : 0.4 * radius;
    const outward = Math.sin(leaving - arriving) > -1e-6;
    return (
      `Q${beside(bend, heading(p, q), waist)} ${beside(q, arriving, radius)}` +
      `${outward ? `A${radius} ${radius} 0 0 1 ` : "L"}${beside(q, leaving, radius)}`
    );
  });
  return `M${beside(tips[0], heading(tips[0], bends[0]), radius)}${steps.join("")}Z`;
}

/** A group's web, without tips for the members that it covers anyway, which would cut notches. */
function outlineOf(points, radius) {
  const middle = centreOf(points);
  const distance = (p) => Math.hypot(p.x - middle.x, p.y - middle.y);
  const tips = [...points].sort((p, q) => distance(p) - distance(q));
  const covered = [];
  for (const tip of tips) {
    if (tips.length - covered.length <= 3) break;
    const others = tips.filter((p) => p !== tip && !covered.includes(p));
    const web = new Path2D(webPath(others, middle, radius / 2));
    if ([tip, ...covered].every((p) => ruler.isPointInPath(web, p.x, p.y))) covered.push(tip);
  }
  return webPath(
    tips.filter((p) => !covered.includes(p)),
    middle,
    radius,
  );
}

/**
 * Many colours on the same members would mix to mud. So groups that mostly lie in a larger one take
 * its colour, and any other takes the colour that is least seen near it.
 */
function chooseColours(outlines) {
  const leaders = [];
  return outlines.map((points) => {
    const shared = leaders.map((leader) => points.filter((p) => leader.points.includes(p)).length);
    const most = greatest(shared);
    if (2 * most > points.length) return leaders[shared.indexOf(most)].colour;
    const middle = centreOf(points);
    const nearness = new Array(COLOURS).fill(0);
    leaders.forEach((leader, i) => {
      const distance = Math.hypot(leader.middle.x - middle.x, leader.middle.y - middle.y);
      nearness[leader.colour] += (leader.points.length * (1 + shared[i])) / (20 + distance) ** 2;
    });
    leaders.push({ points, middle, colour: nearness.indexOf(least(nearness)) });
    return leaders.at(-1).colour;
  });
}

/** A place for as many names as fit, those of higher `rank` and in more groups first. */
function placeNames(nodes, width, rank = () => 0) {
  const boxAt = (x, y, across, down) => ({ x, y, across, down });
  const overlap = (a, b) =>
    Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.down + b.down;
  const taken = nodes.map(({ x, y, radius }) => boxAt(x, y, radius, radius));
  const places = new Map();
  for (const node of [...nodes].sort((a, b) => rank(b) - rank(a) || b.held - a.held)) {
    const half = ruler.measureText(node.name).width / 2 + 1.5;
    const [side, up] = [node.radius + half + 2, node.radius + NAME_HEIGHT / 2 + 1];
    const inside = (x) => Math.min(Math.max(x, half + 2), width - half - 2);
    const offsets = [
      [0, -up],
      [0, up],
      [side, 0],
      [-side, 0],
      [half, -up],
      [-half, up],
      [-half, -up],
      [half, up],
    ];
    const boxes = offsets.map(([dx, dy]) =>
      boxAt(inside(node.x + dx), node.y + dy, half, NAME_HEIGHT / 2),
    );
    const free = boxes.find((box) => !taken.some((other) => overlap(box, other)));
    if (!free && places.size > 0) continue;
    taken.push(free ?? boxes[0]);
    places.set(node, taken.at(-1));
  }
  return places;
}
