// Small charts over the whole numbers 0, 1, 2, …, drawn at the size of their container.

/** Round numbers from 0 that reach `most` in up to five steps of at least `finest`. */
function ticksTo(most, finest) {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = Math.max(finest, power * [1, 2, 5, 10].find((factor) => factor * power >= most / 5));
  return range(Math.ceil(most / step) + 1).map((i) => i * step);
}

/** Draws the axes for `values`, and what `marks(x, y, step)` returns for the scales x and y. */
function drawChart(container, { values, names, axis, finest }, marks) {
  whenSized(container, (width, height) => {
    const ticks = ticksTo(Math.max(greatest(values), finest), finest);
    const left = 10 + 7 * greatest(ticks.map((tick) => formatNumber(tick).length));
    const step = (width - left - 4) / values.length;
    const x = (i) => left + (i + 0.5) * step;
    const y = (value) => height - 38 - ((height - 48) * value) / ticks.at(-1);
    const text = (atX, atY, anchor, words) =>
      svg("text", { class: "tick", x: atX, y: atY, "text-anchor": anchor }, words);
    const room = 8 + 7 * greatest(names.map((name) => name.length));
    const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((n) => n * step >= room);
    const described = names.slice(0, 40).map((name, i) => `${name}: ${formatNumber(values[i])}`);
    container.replaceChildren(
      svg(
        "svg",
        { width, height, role: "img", "aria-label": `By ${axis}. ${described.join("; ")}` },
        ...ticks.flatMap((tick) => [
          svg("path", { class: "grid", d: `M${left} ${y(tick)}H${width}` }),
          text(left - 6, y(tick) + 4, "end", formatNumber(tick)),
        ]),
        ...names.flatMap((name, i) =>
          (i + 1) % every ? [] : text(x(i), y(0) + 17, "middle", name),
        ),
        text((left + width) / 2, height - 3, "middle", axis),
        ...marks(x, y, step),
      ),
    );
  });
}

function drawColumns(container, names, values, axis) {
  drawChart(container, { values, names, axis, finest: 1 }, (x, y, step) =>
    values.map((value, i) => {
      const width = Math.min(0.75 * step, 48);
      const height = value > 0 ? Math.max(1, y(0) - y(value)) : 0;
      return svg(
        "rect",
        { class: "column", x: x(i) - width / 2, y: y(0) - height, width, height, rx: 2 },
        svg("title", {}, `${names[i]}: ${formatNumber(value)}`),
      );
    }),
  );
}
