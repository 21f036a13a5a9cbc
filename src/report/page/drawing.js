// Draws a view of the network: a web for each group, a line for each count, and the members.

const NAME_HEIGHT = 13;
const shorten = (name) => ([...name].length > 28 ? `${[...name].slice(0, 27).join("")}…` : name);

/**
 * An outline that passes round each point at `radius`, and sags towards the middle in between.
 * Unlike a convex hull it has a tip at every member, and so seems to hold no one else.
 */
function webPath(points, radius) {
  const middle = centreOf(points);
  const tips = points
    .map((p) => ({ ...p, angle: Math.atan2(p.y - middle.y, p.x - middle.x) }))
    .sort((p, q) => p.angle - q.angle);
  const sag = points.length > 3 ? 0.6 : 0.75;
  const bends = tips.map((p, i) => {
    const q = tips[(i + 1) % tips.length];
    const between = centreOf([p, q]);
    return { x: between.x + sag * (middle.x - between.x), y: between.y + sag * (middle.y - between.y) };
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
    return `Q${beside(bend, heading(p, q), waist)} ${beside(q, arriving, radius)}` +
      `${outward ? `A${radius} ${radius} 0 0 1 ` : "L"}${beside(q, leaving, radius)}`;
  });
  return `M${beside(tips[0], heading(tips[0], bends[0]), radius)}${steps.join("")}Z`;
}

/** Gives each group the colour that the groups before it have put least on its members. */
function chooseColours(shown, membersOf) {
  const worn = new Map();
  const colours = new Map();
  for (const group of shown) {
    const load = range(COLOURS).map((colour) => ((colour + 5 * colours.size) % COLOURS) / 100);
    const members = membersOf(group);
    for (const member of members) {
      if (!worn.has(member)) worn.set(member, new Array(COLOURS).fill(0));
      worn.get(member).forEach((amount, colour) => (load[colour] += amount));
    }
    const colour = load.indexOf(least(load));
    for (const member of members) worn.get(member)[colour] += members.length;
    colours.set(group, colour);
  }
  return colours;
}

/** The pairs of positions in the view that share one of the sets, each with the greatest weight. */
function pairsOf(lists, weights) {
  const pairs = new Map();
  lists.forEach((list, i) => {
    for (const a of list) {
      for (const b of list.filter((other) => other > a)) {
        const key = a * WHOLE.members + b;
        pairs.set(key, [a, b, Math.max(weights[i] ?? 1, pairs.get(key)?.[2] ?? 0)]);
      }
    }
  });
  return [...pairs.values()];
}

class Drawing {
  /** `onSelect` and `onHover` are given { sets, index }, { member } or null. */
  constructor(root, { onSelect, onHover }) {
    Object.assign(this, { root, colours: new Map(), targets: new WeakMap() });
    this.ruler = html("canvas").getContext("2d");
    this.ruler.font = `500 11.5px ${getComputedStyle(root).fontFamily}`;
    root.addEventListener("click", (event) => onSelect(this.targets.get(event.target) ?? null));
    root.addEventListener("mousemove", (event) => onHover(this.targets.get(event.target) ?? null));
    root.addEventListener("mouseleave", () => onHover(null));
  }

  show(view) {
    const { clientWidth: width, clientHeight: height } = this.root.parentNode;
    const members = [...view.members];
    const position = new Map(members.map((member, i) => [member, i]));
    const placed = (sets, set) => [...sets.members(set)].flatMap((member) => position.get(member) ?? []);
    const rows = counts.within(view.members);
    const lines = pairsOf(rows.map((row) => placed(counts, row)), rows.map((row) => counts.weights[row]));
    const ties = pairsOf([...lines.map(([a, b]) => [a, b]), ...view.groups.map((g) => placed(groups, g))], []);
    const points = layOut(members.length, ties, width, height);
    const pointsOf = (sets, set) => placed(sets, set).map((i) => points[i]);
    const scale = Math.min(1.5, Math.sqrt((width * height) / (6000 * members.length)));

    Object.assign(this, { width, height, parts: [] });
    this.colours = chooseColours(view.groups, (group) => placed(groups, group));
    this.nodes = members.map((member, i) => {
      const held = groups.holding(member).length;
      return { member, held, ...points[i], radius: Math.min(7, 2.6 + 0.75 * Math.sqrt(held)) };
    });
    const heaviest = greatest(lines.map((line) => line[2]));
    const even = lines.every((line) => line[2] === heaviest);
    this.names = svg("g");
    this.root.replaceChildren(
      svg("g", {}, ...lines.map(([a, b, weight]) => this.part([members[a], members[b]], null, "path", {
        class: "count",
        d: `M${points[a].x} ${points[a].y}L${points[b].x} ${points[b].y}`,
        "stroke-width": even ? 0.7 : 0.4 + 2.6 * (weight / heaviest) ** 0.75,
      }))),
      svg("g", {}, ...view.groups.map((index) => this.part(groups.members(index), { sets: groups, index }, "path", {
        class: `shape c${this.colours.get(index)}${(data.confidence?.[index] ?? 1) < 0.5 ? " doubtful" : ""}`,
        d: webPath(pointsOf(groups, index), scale * Math.min(13, 2.5 + 1.5 * groups.size(index))),
      }))),
      svg("g", {}, ...unexplained.within(view.members).map((index) => {
        const corners = pointsOf(unexplained, index).map((p) => `${p.x} ${p.y}`);
        const d = `M${corners.join("L")}${corners.length > 2 ? "Z" : ""}`;
        return this.part(unexplained.members(index), { sets: unexplained, index }, "path", { class: "rest", d });
      })),
      svg("g", {}, ...this.nodes.map(({ member, x, y, radius }) =>
        this.part([member], { member }, "circle", { class: "member", cx: x, cy: y, r: radius + 0.75 }))),
      this.names);
  }

  /** An element that stands for these members and, if there is a target, can be pointed at. */
  part(members, target, tag, attributes) {
    const element = svg(tag, attributes);
    this.parts.push({ element, members, target });
    this.targets.set(element, target);
    return element;
  }

  /** Fades whatever the target does not involve. */
  highlight(target) {
    const { sets, index, member } = target ?? {};
    const held = member === undefined ? [] : [...groups.holding(member)];
    const lit = new Set(sets ? sets.members(index) : [member]);
    const own = new Set(held.filter((group) => this.colours.has(group)));
    for (const group of own) groups.members(group).forEach((other) => lit.add(other));
    for (const { element, members, target: part } of this.parts) {
      const chosen = Boolean(sets) && part?.sets === sets && part.index === index;
      const involved = part?.sets === groups ? chosen || own.has(part.index)
        : members.every((other) => lit.has(other));
      element.classList.toggle("chosen", chosen);
      element.classList.toggle("faded", Boolean(target) && !involved);
    }
    this.placeNames((node) => (node.member === member ? 2 : !target || lit.has(node.member) ? 1 : 0));
  }

  /** Names as many members as there is room for, those of higher `rank` and in more groups first. */
  placeNames(rank) {
    const boxAt = (x, y, halfWidth, halfHeight) => ({ x, y, halfWidth, halfHeight });
    const overlap = (a, b) => Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth &&
      Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;
    const taken = this.nodes.map(({ x, y, radius }) => boxAt(x, y, radius, radius));
    const ranked = [...this.nodes].sort((a, b) => rank(b) - rank(a) || b.held - a.held);
    this.names.replaceChildren(...ranked.flatMap((node) => {
      const name = shorten(data.labels[node.member]);
      const half = this.ruler.measureText(name).width / 2 + 1.5;
      const [across, down] = [node.radius + half + 2, node.radius + NAME_HEIGHT / 2 + 1];
      const inside = (x) => Math.min(Math.max(x, half + 2), this.width - half - 2);
      const boxes = [[0, -down], [0, down], [across, 0], [-across, 0], [half, -down], [-half, down],
        [-half, -down], [half, down]]
        .map(([dx, dy]) => boxAt(inside(node.x + dx), node.y + dy, half, NAME_HEIGHT / 2));
      const box = boxes.find((box) => !taken.some((other) => overlap(box, other))) ??
        (rank(node) === 2 ? boxes[0] : null);
      if (!box) return [];
      taken.push(box);
      const style = rank(node) > 0 ? "name" : "name faded";
      return svg("text", { class: style, x: box.x, y: box.y + 4, "text-anchor": "middle" }, name);
    }));
  }
}

