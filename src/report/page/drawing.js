// Draws a view of the network: a web for each group, a line for each count, and the members.

const shorten = (name) => ([...name].length > 28 ? `${[...name].slice(0, 27).join("")}…` : name);

const pathThrough = (points) =>
  `M${points.map((p) => `${p.x} ${p.y}`).join("L")}${points.length > 2 ? "Z" : ""}`;

/** The pairs of nodes that share one of the lists, each with the greatest weight of those lists. */
function pairsOf(lists, weights) {
  const pairs = new Map();
  lists.forEach((list, i) => {
    for (const a of list) {
      for (const b of list.filter((other) => other.position > a.position)) {
        const key = a.position * WHOLE.members + b.position;
        const weight = Math.max(weights[i] ?? 1, pairs.get(key)?.weight ?? 0);
        pairs.set(key, { ends: [a, b], weight });
      }
    }
  });
  return [...pairs.values()];
}

class Drawing {
  /** `onSelect` and `onHover` are given { sets, index }, { member } or null. */
  constructor(root, { onSelect, onHover }) {
    Object.assign(this, { root, names: svg("g"), colours: new Map(), targets: new WeakMap() });
    root.addEventListener("click", (event) => onSelect(this.targets.get(event.target) ?? null));
    root.addEventListener("mousemove", (event) => onHover(this.targets.get(event.target) ?? null));
    root.addEventListener("mouseleave", () => onHover(null));
  }

  show(view) {
    const { clientWidth: width, clientHeight: height } = this.root.parentNode;
    this.nodes = [...view.members].map((member, position) => {
      const held = groups.holding(member).length;
      const radius = Math.min(7, 2.6 + 0.75 * Math.sqrt(held));
      return { member, position, held, radius, name: shorten(data.labels[member]) };
    });
    const nodeOf = new Map(this.nodes.map((node) => [node.member, node]));
    const nodesIn = (sets) => (set) => [...sets.members(set)].flatMap((m) => nodeOf.get(m) ?? []);
    const rows = counts.within(view.members);
    const lines = pairsOf(
      rows.map(nodesIn(counts)),
      rows.map((row) => counts.weights[row]),
    );
    const webs = view.groups.map(nodesIn(groups));
    const ties = pairsOf([...lines.map((line) => line.ends), ...webs], []);
    const edges = ties.map(({ ends }) => ends.map((node) => node.position));
    layOut(this.nodes.length, edges, width, height).forEach((point, i) =>
      Object.assign(this.nodes[i], point),
    );

    const scale = Math.min(1.5, Math.sqrt((width * height) / (6000 * this.nodes.length)));
    const rests = unexplained.within(view.members);
    Object.assign(this, { width, parts: [], places: placeNames(this.nodes, width) });
    this.root.classList.toggle("sparse", view.groups.length < 30);
    this.root.replaceChildren(
      this.drawCounts(lines),
      this.drawGroups(view.groups, webs, scale),
      this.drawUnexplained(rests, rests.map(nodesIn(unexplained))),
      this.drawMembers(),
      this.names,
    );
  }

  drawCounts(lines) {
    const heaviest = greatest(lines.map((line) => line.weight));
    const widest = Math.min(3, (0.7 * heaviest) / least(lines.map((line) => line.weight)));
    const style = `--strength: ${Math.min(1, Math.sqrt(200 / lines.length))}`;
    return svg(
      "g",
      { style },
      ...lines.map(({ ends, weight }) =>
        this.part(ends, null, "path", {
          class: "count",
          d: pathThrough(ends),
          "stroke-width": Math.max(0.5, widest * (weight / heaviest) ** 0.75),
        }),
      ),
    );
  }

  drawGroups(shown, webs, scale) {
    this.colours = new Map(chooseColours(webs).map((colour, i) => [shown[i], colour]));
    // The more groups lie on top of each other, the fainter each must be.
    const depth = (web) =>
      sum(webs.map((other) => (web.filter((p) => other.includes(p)).length / web.length) ** 2));
    return svg(
      "g",
      {},
      ...shown.map((index, i) => {
        const doubtful = (data.confidence?.[index] ?? 1) < 0.5;
        return this.part(webs[i], { sets: groups, index }, "path", {
          class: `shape c${this.colours.get(index)}${doubtful ? " doubtful" : ""}`,
          d: outlineOf(webs[i], scale * Math.min(14, 1.9 * webs[i].length)),
          style: `--strength: ${depth(webs[i]) ** -0.8}`,
        });
      }),
    );
  }

  drawUnexplained(shown, corners) {
    const style = `--strength: ${Math.min(1, Math.sqrt(20 / shown.length))}`;
    return svg(
      "g",
      { style },
      ...shown.map((index, i) =>
        this.part(corners[i], { sets: unexplained, index }, "path", {
          class: "rest",
          d: pathThrough(corners[i]),
        }),
      ),
    );
  }

  drawMembers() {
    return svg(
      "g",
      {},
      ...this.nodes.map((node) =>
        this.part([node], { member: node.member }, "circle", {
          class: "member",
          cx: node.x,
          cy: node.y,
          r: node.radius + 0.75,
        }),
      ),
    );
  }

  /** An element that stands for these nodes and, if there is a target, can be pointed at. */
  part(nodes, target, tag, attributes) {
    const element = svg(tag, attributes);
    this.parts.push({ element, nodes, target });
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
    for (const { element, nodes, target: part } of this.parts) {
      const chosen = Boolean(sets) && part?.sets === sets && part.index === index;
      const involved =
        part?.sets === groups
          ? chosen || own.has(part.index)
          : nodes.every((node) => lit.has(node.member));
      element.classList.toggle("chosen", chosen);
      element.classList.toggle("faded", Boolean(target) && !involved);
    }
    const isLit = (node) => !target || lit.has(node.member);
    // Names stay where they are, unless one that matters has no room there.
    const places =
      !target || this.nodes.filter(isLit).every((node) => this.places.has(node))
        ? this.places
        : placeNames(this.nodes, this.width, (node) => isLit(node) + (node.member === member));
    this.names.replaceChildren(
      ...[...places].map(([node, { x, y }]) =>
        svg("text", { class: isLit(node) ? "name" : "name faded", x, y: y + 4 }, node.name),
      ),
    );
  }
}
