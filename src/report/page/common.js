// What both pages share: their data, making elements, numbers, the heading and the theme.
// Users' text enters the page only as text nodes, never as markup.

const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const COLOURS = 6;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const range = (count) => Array.from({ length: count }, (_, i) => i);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const greatest = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);

function formatNumber(value, digits = 4) {
  if (value === null) return "–";
  if (Number.isInteger(value)) return value.toLocaleString("en");
  if (Math.abs(value) < 1e-4) return value.toExponential(2);
  const whole = Math.ceil(Math.log10(Math.abs(value)));
  return value.toLocaleString("en", { maximumSignificantDigits: Math.max(digits, whole) });
}

/** A whole percentage, which says 0% and 100% only if they are exact. */
function formatShare(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

const plural = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

const meter = (share) =>
  html("span", { class: "meter", style: `--share: ${100 * share}%` }, formatShare(share));

/** Fills a <dl> from pairs of a term and its value. */
function showFacts(list, facts) {
  list.append(
    ...facts.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))),
  );
}

function showHeading(kind, figures) {
  const title = data.title ? `${kind} in ${data.title}` : kind;
  document.title = `${title} · Coterie`;
  $("title").textContent = title;
  $("lead").textContent = data.summary.split("\n")[0];
  $("summary").textContent = data.summary.trim();
  showFacts($("figures"), figures);
}

/** Calls `draw` with the element's size, now and whenever that changes. */
function whenSized(element, draw) {
  let drawn = "";
  const check = () => {
    const { clientWidth: width, clientHeight: height } = element;
    if (width === 0 || drawn === `${width} ${height}`) return;
    drawn = `${width} ${height}`;
    draw(width, height);
  };
  check();
  new ResizeObserver(check).observe(element);
}

function setTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
  $("theme").ariaPressed = dark;
  dispatchEvent(new Event("theme"));
}

const systemTheme = matchMedia("(prefers-color-scheme: dark)");
systemTheme.addEventListener("change", () => setTheme(systemTheme.matches));
$("theme").addEventListener("click", () => setTheme($("theme").ariaPressed !== "true"));
setTheme(systemTheme.matches);
