// Elements, numbers and the page's shared state. Text enters the page only as text nodes.
/* exported element, svgElement, button, section, tiles, legend, list, clamp, known, hostOf,
   rankAndHost, fixed, count, percent, duration, seconds, signed, search, onRedraw, redraw, colour
   */

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (known(value)) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => known(child) && child !== false));
  return node;
}

/** An attribute whose value is a function becomes a listener. */
function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function button(label, click, attributes = {}) {
  return element("button", { type: "button", click, ...attributes }, label);
}

/** Adds a section to the page and to its navigation. */
function section(id, title, hint, ...children) {
  document.querySelector("nav").append(element("a", { href: `#${id}` }, title));
  document
    .querySelector("main")
    .append(
      element(
        "section",
        { id },
        element("h2", {}, title),
        hint ? element("p", { class: "hint" }, hint) : null,
        ...children,
      ),
    );
}

function tiles(items) {
  return element(
    "div",
    { class: "tiles" },
    items.map(({ label, value, hint, tone }) =>
      element(
        "div",
        { class: "tile" },
        label,
        element("b", { class: tone }, value),
        element("small", {}, hint),
      ),
    ),
  );
}

function legend(items) {
  return element(
    "div",
    { class: "legend" },
    items.map(({ name, paint }) =>
      element("span", {}, element("i", { style: `background: ${paint}` }), name),
    ),
  );
}

function list(sentences) {
  return element(
    "ul",
    { class: "findings" },
    sentences.map((text) => element("li", {}, text)),
  );
}

const known = (value) => value !== null && value !== undefined && !Number.isNaN(value);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** `run.hosts` has an entry wherever the host changes. */
function hostOf(run, rank) {
  let name = "";
  for (const host of run.hosts) {
    if (host.firstRank > rank) break;
    name = host.name;
  }
  return name;
}

function rankAndHost(run, rank) {
  const host = hostOf(run, rank);
  return host ? `rank ${rank} (${host})` : `rank ${rank}`;
}

const wholeNumbers = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const fixed = (value, decimals) =>
  known(value) ? value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "") : "–";
const count = (value) => (known(value) ? wholeNumbers.format(value) : "–");
const percent = (share) => (known(share) ? `${fixed(100 * share, 1)}%` : "–");
const signed = (format) => (value) => format(value).replace(/^(?=[0.]*[1-9])/, "+");

/** A format for a column of seconds, none of which is much over `largest` nanoseconds. */
function seconds(largest) {
  return (ns) => fixed(known(ns) ? ns / 1e9 : null, largest < 1e8 ? 6 : 3);
}

function duration(ns) {
  if (!known(ns)) return "–";
  const units = [
    [7200e9, 3600e9, "h"],
    [600e9, 60e9, "min"],
    [0.9995e9, 1e9, "s"],
    [0.9995e6, 1e6, "ms"],
    [999.5, 1e3, "µs"],
    [0, 1, "ns"],
  ];
  const [, size, unit] = units.find(([from]) => Math.abs(ns) >= from);
  return ns === 0
    ? "0 s"
    : `${(ns / size).toPrecision(Math.abs(ns) >= 999.5 * size ? 6 : 3)} ${unit}`;
}

/** What is typed in the header narrows every table and the heat map, and marks the flame graph. */
const search = {
  text: "",
  listeners: [],
  matches: (name) => name.toLowerCase().includes(search.text),
  set(text) {
    search.text = text.trim().toLowerCase();
    for (const listener of search.listeners) listener();
  },
};

const drawers = [];
/** `draw` runs once the page is laid out, and again when its size or theme changes. */
const onRedraw = (draw) => drawers.push(draw);
const redraw = () => drawers.forEach((draw) => draw());
const colour = (name) =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
