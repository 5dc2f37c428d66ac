// Line plots.
/* global element, svgElement, legend, known, onRedraw */
/* exported linePlot, linearAxis, logAxis, seriesPaint */

/** The whole run is series 0. */
const seriesPaint = (index) => (index === 0 ? "var(--ink)" : `var(--series-${index})`);

/** From zero, with round ticks that are at least `leastStep` apart. */
function linearAxis(title, largest, format, leastStep = 0) {
  const end = largest > 0 ? largest : 1;
  const power = 10 ** Math.floor(Math.log10(end / 5));
  const step = Math.max(
    leastStep,
    power * [1, 2, 5, 10].find((factor) => end / (factor * power) <= 6),
  );
  const ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
  return { title, format, ticks, place: (value) => value / end };
}

function logAxis(title, ticks, format) {
  const [least, largest] = [Math.min(...ticks), Math.max(...ticks)];
  return {
    title,
    format,
    ticks,
    place: (value) => Math.log(value / least) / Math.log(largest / least),
  };
}

/**
 * Each of `series` has a `name`, a `paint` and `points` of [x, y], and may be `dashed`. Lines are
 * cut at the top of the y axis. `shade` marks the x from zero `to` a value, with a `label`.
 */
function linePlot({ x, y, series, shade }) {
  const [height, top, bottom, left, right] = [300, 26, 44, 64, 20];
  const picture = svgElement("svg", {
    height,
    role: "img",
    "aria-label": `${y.title} by ${x.title}`,
  });

  onRedraw(() => {
    const width = Math.max(1, picture.getBoundingClientRect().width - left - right);
    const depth = height - top - bottom;
    const across = (value) => width * x.place(value);
    const down = (value) => depth * (1 - y.place(value));
    const label = (text, atX, atY, anchor) =>
      svgElement("text", { x: atX, y: atY, "text-anchor": anchor }, text);

    const marks = series.flatMap(({ name, paint, points, dashed }) => {
      const shown = points.filter(([, value]) => known(value));
      const line = svgElement(
        "polyline",
        {
          points: shown.map(([at, value]) => `${across(at)},${down(value)}`).join(" "),
          style: `stroke: ${paint}`,
          "stroke-dasharray": dashed ? "5 5" : null,
        },
        svgElement("title", {}, name),
      );
      const dots =
        dashed || shown.length > 40
          ? []
          : shown.map(([at, value]) =>
              svgElement(
                "circle",
                { cx: across(at), cy: down(value), r: 3.5, style: `fill: ${paint}` },
                svgElement("title", {}, `${name}: ${y.format(value)} at ${x.format(at)}`),
              ),
            );
      return [line, ...dots];
    });
    const margin = 5; // For the dots at the edges.
    const box = [-margin, -margin, width + 2 * margin, depth + 2 * margin];
    picture.replaceChildren(
      svgElement(
        "g",
        { transform: `translate(${left} ${top})` },
        shade && svgElement("rect", { class: "shade", width: across(shade.to), height: depth }),
        y.ticks.flatMap((tick) => [
          svgElement("line", { class: "grid", x2: width, y1: down(tick), y2: down(tick) }),
          label(y.format(tick), -8, down(tick) + 4, "end"),
        ]),
        x.ticks.map((tick) => label(x.format(tick), across(tick), depth + 18, "middle")),
        shade && label(shade.label, across(shade.to) + 8, 12, "start"),
        label(x.title, width / 2, depth + 36, "middle"),
        label(y.title, -left, -12, "start"),
        svgElement(
          "svg",
          { x: box[0], y: box[1], width: box[2], height: box[3], viewBox: box.join(" ") },
          marks,
        ),
      ),
    );
  });
  return element("figure", {}, picture, legend(series));
}
