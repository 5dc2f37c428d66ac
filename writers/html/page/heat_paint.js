// The heat map's values and colours, and help with its canvases.
/* global clamp, duration, colour */
/* exported heatValues, heatScales, heatPalette, clearedContext, fittedText */

/** Gives a function from a row and a column to nanoseconds, or NaN. See heat_map.hpp. */
function heatValues({ cells, columns, bytesPerCell }) {
  const bytes = atob(cells);
  const steps = 256 ** bytesPerCell - 2;
  return (row, column) => {
    const first = (row.index * columns + column) * bytesPerCell;
    let level = 0;
    for (let at = bytesPerCell - 1; at >= 0; --at)
      level = 256 * level + bytes.charCodeAt(first + at);
    return level === 0 ? NaN : row.least + ((row.largest - row.least) * (level - 1)) / steps;
  };
}

/** Each places a value between -1 and 1. */
function heatScales(rows) {
  const furthest = Math.max(
    1,
    ...rows.map((row) => Math.max(row.largest - row.mean, row.mean - row.least)),
  );
  const largest = Math.max(1, ...rows.map((row) => row.largest));
  return [
    {
      name: "Time from the timer's mean",
      ends: [`−${duration(furthest)}`, `+${duration(furthest)}`],
      place: (ns, row) => (ns - row.mean) / furthest,
    },
    {
      name: "Percent from the timer's mean",
      ends: ["−50%", "+50%"],
      place: (ns, row) => 2 * (ns / row.mean - 1) || 0,
    },
    { name: "Time", ends: ["0 s", duration(largest)], place: (ns) => ns / largest, oneSided: true },
  ];
}

/** Gives a function from a place between -1 and 1 to a colour of the theme. */
function heatPalette() {
  const [below, even, above] = ["below", "even", "above"].map((name) =>
    colour(name)
      .match(/\w\w/g)
      .map((digits) => parseInt(digits, 16)),
  );
  const shades = Array.from({ length: 129 }, (_, index) => {
    const [end, share] = [index < 64 ? below : above, Math.abs(index - 64) / 64];
    return `rgb(${even.map((from, channel) => Math.round(from + share * (end[channel] - from)))})`;
  });
  return (place) => shades[Math.round(64 + 64 * clamp(place, -1, 1))];
}

function clearedContext(canvas, width, height) {
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle" });
}

function fittedText(context, text, width) {
  let fitted = text;
  for (
    let kept = Math.min(text.length, 60);
    kept > 2 && context.measureText(fitted).width > width;
    kept -= 2
  ) {
    fitted = `${text.slice(0, kept / 2)}…${text.slice(-kept / 2)}`;
  }
  return fitted;
}
