// A sortable table that holds one page of its rows at a time, so that a million stay quick.

const PAGE_ROWS = 100;

/**
 * An item is a number. A column has a `title`, `show(item)` for its cell, and `key(item)` to sort
 * by; a `text` column sorts upwards first. `onSelect` and `onHover` are given an item, or null.
 */
class Table {
  constructor(columns, { label, onSelect, onHover = () => {} }) {
    Object.assign(this, { columns, onSelect, onHover, items: [], first: 0, selected: null });
    this.headers = columns.map((column) =>
      html(
        "th",
        { scope: "col", class: column.text ? "" : "number" },
        html("button", { type: "button", click: () => this.sortBy(column) }, column.title),
      ),
    );
    this.body = html("tbody", {
      keydown: (event) => this.press(event),
      mouseleave: () => onHover(null),
    });
    this.empty = html("p", { class: "empty" });
    this.scroll = html(
      "div",
      { class: "scroll" },
      html(
        "table",
        { "aria-label": label },
        html("thead", {}, html("tr", {}, ...this.headers)),
        this.body,
      ),
      this.empty,
    );
    this.place = html("span", { role: "status" });
    const turner = (name, sign, step) =>
      html(
        "button",
        { type: "button", "aria-label": name, click: () => this.turnTo(this.first + step) },
        sign,
      );
    this.back = turner("Previous page", "‹", -PAGE_ROWS);
    this.forward = turner("Next page", "›", PAGE_ROWS);
    this.parts = [
      this.scroll,
      html("div", { class: "pager" }, this.place, this.back, this.forward),
    ];
  }

  /** Lists these items in `container`, or else says `whenEmpty`. */
  show(container, items, whenEmpty) {
    if (container.firstChild !== this.scroll) container.replaceChildren(...this.parts);
    this.items = items;
    this.empty.textContent = whenEmpty;
    this.empty.hidden = items.length > 0;
    this.sort();
  }

  sortBy(column, ascending = column === this.sorted ? !this.ascending : Boolean(column.text)) {
    Object.assign(this, { sorted: column, ascending });
    this.headers.forEach((header, i) => {
      header.ariaSort = this.columns[i] !== column ? null : ascending ? "ascending" : "descending";
    });
    this.sort();
  }

  sort() {
    if (this.sorted) {
      const keys = new Float64Array(Math.max(0, greatest(this.items) + 1));
      for (const item of this.items) keys[item] = (this.ascending ? 1 : -1) * this.sorted.key(item);
      this.items.sort((a, b) => keys[a] - keys[b] || a - b);
    }
    this.turnTo(0);
  }

  turnTo(first) {
    const count = this.items.length;
    this.first = first;
    this.page = this.items.slice(first, first + PAGE_ROWS);
    this.render();
    this.scroll.scrollTop = 0;
    this.back.hidden = this.forward.hidden = count <= PAGE_ROWS;
    this.back.disabled = first === 0;
    this.forward.disabled = first + PAGE_ROWS >= count;
    const span = `${formatNumber(first + 1)}–${formatNumber(first + this.page.length)}`;
    this.place.textContent =
      count <= PAGE_ROWS ? plural(count, "row") : `${span} of ${formatNumber(count)}`;
  }

  render() {
    this.body.replaceChildren(
      ...this.page.map((item) =>
        html(
          "tr",
          { click: () => this.toggle(item), mousemove: () => this.onHover(item) },
          ...this.columns.map((column) =>
            html("td", { class: column.text ? "" : "number" }, column.show(item)),
          ),
        ),
      ),
    );
    this.mark();
  }

  toggle(item) {
    this.onSelect(item === this.selected ? null : item);
  }

  /** Marks an item as selected, and brings its row into view. */
  select(item) {
    this.selected = item;
    const at = this.items.indexOf(item);
    if (at >= 0 && !this.page.includes(item)) this.turnTo(at - (at % PAGE_ROWS));
    this.mark();
    if (at < 0) return;
    const row = this.body.rows[at - this.first];
    const top = row.offsetTop - this.headers[0].offsetHeight;
    const bottom = row.offsetTop + row.offsetHeight - this.scroll.clientHeight;
    this.scroll.scrollTop = Math.min(top, Math.max(bottom, this.scroll.scrollTop));
  }

  /** Tab stops at one row only; the arrow keys reach the others. */
  mark() {
    const at = this.page.indexOf(this.selected);
    [...this.body.rows].forEach((row, i) => {
      row.tabIndex = i === Math.max(at, 0) ? 0 : -1;
      row.ariaCurrent = i === at ? "true" : null;
    });
  }

  press(event) {
    const at = this.first + event.target.sectionRowIndex;
    const last = this.items.length - 1;
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: last, Enter: at, " ": at }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    if (to < 0 || to > last) return;
    this.onSelect(this.items[to]);
    this.body.rows[to - this.first].focus();
  }
}
