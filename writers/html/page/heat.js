// Timers by ranks. Only the rows in view are drawn, and a pixel shows the slowest of its ranks.
/* global element, button, section, search, clamp, count, percent, duration, signed, rankAndHost,
   onRedraw, colour, heatValues, heatScales, heatPalette, clearedContext, fittedText */
/* exported heatSection */

/** Adds the section, and gives a function that shows the timer of a name there if it has a row. */
function heatSection(run) {
  const { heat } = run;
  const [rowHeight, mostRows] = [20, 22];
  const allRows = heat.rows.map((row, index) => ({
    ...row,
    index,
    name: run.names[row.name].text,
  }));
  const valueOf = heatValues(heat);
  const scales = heatScales(allRows);
  let [rows, scale] = [allRows, scales[0]];
  let view = { first: 0, columns: heat.columns };
  let cursor = { row: 0, column: 0 };

  const map = element("canvas", {
    mousemove: (event) => describe(cellAt(event)),
    click: (event) => moveTo(cellAt(event)),
    dblclick: () => zoom(0.25),
    mouseleave: () => describe(cursor),
  });
  const extent = element("div", {}, map);
  const scroller = element(
    "div",
    {
      class: "heat",
      tabindex: 0,
      role: "application",
      "aria-label": "Heat map of timers by ranks",
      keydown: onKey,
      scroll: draw,
    },
    extent,
  );
  const profile = element("canvas", { role: "img", "aria-label": "The chosen timer on each rank" });
  const readout = element("p", { class: "readout", role: "status" });
  const key = element("div", { class: "legend" });

  const labelWidth = () => Math.min(200, Math.floor(scroller.clientWidth / 3));
  const mapWidth = () => Math.max(1, scroller.clientWidth - labelWidth());
  const across = (column) =>
    labelWidth() + Math.round(((column - view.first) * mapWidth()) / view.columns);

  function slowestColumn(row, from, to) {
    let [slowest, largest] = [from, -1];
    for (let column = from; column < to; ++column) {
      const value = valueOf(row, column);
      if (value > largest) [slowest, largest] = [column, value];
    }
    return slowest;
  }

  /** The columns in view, in stripes of at least two pixels. */
  function stripes() {
    const total = Math.min(view.columns, Math.ceil(mapWidth() / 2));
    const start = (index) => view.first + Math.floor((index * view.columns) / total);
    const gap = mapWidth() / total > 8 ? 1 : 0;
    return Array.from({ length: total }, (_, index) => {
      const [from, to] = [start(index), start(index + 1)];
      return { from, to, left: across(from), width: across(to) - across(from) - gap };
    });
  }

  function cellAt({ offsetX, offsetY }) {
    const row = Math.min(Math.floor((offsetY + scroller.scrollTop) / rowHeight), rows.length - 1);
    const all = stripes();
    const { from, to } = all.findLast(({ left }) => left <= offsetX) ?? {
      from: view.first,
      to: all.at(-1).to,
    };
    return { row, column: row < 0 ? from : slowestColumn(rows[row], from, to) };
  }

  function describe(cell) {
    const row = rows[cell.row];
    if (!row) return readout.replaceChildren("No timer matches the search.");
    const [rank, value] = [cell.column * heat.ranksPerColumn, valueOf(row, cell.column)];
    const where =
      heat.ranksPerColumn === 1
        ? rankAndHost(run, rank)
        : `the slowest of ranks ${rank}–${Math.min(rank + heat.ranksPerColumn, heat.ranks) - 1}`;
    const amount = Number.isNaN(value)
      ? "no value"
      : `${heat.bytesPerCell === 1 ? "about " : ""}${duration(value)}, ` +
        `${signed(percent)(value / row.mean - 1)} from the mean of ${duration(row.mean)}`;
    return readout.replaceChildren(`${row.name} on ${where}: ${amount}`);
  }

  function drawRow(context, row, top, height, heightOf, { all, palette }) {
    for (const { from, to, left, width } of all) {
      const value = valueOf(row, slowestColumn(row, from, to));
      if (Number.isNaN(value)) continue;
      context.fillStyle = palette(scale.place(value, row));
      context.fillRect(left, top + height - heightOf(value), width, heightOf(value));
    }
  }

  /** The cursor's row as bars from zero, over the axis of ranks. */
  function drawProfile(pens) {
    const [top, height] = [26, 70];
    const context = clearedContext(profile, scroller.clientWidth, top + height + 4);
    const row = rows[cursor.row];
    if (!row) return;
    const heightOf = (ns) => (height * ns) / Math.max(1, row.largest);
    drawRow(context, row, top, height, heightOf, pens);
    Object.assign(context, { fillStyle: colour("faint"), textAlign: "right" });
    context.fillRect(labelWidth(), Math.round(top + height - heightOf(row.mean)), mapWidth(), 1);
    const labels = [
      ["rank", 11],
      [duration(row.largest), top + 5],
      ["0 s", top + height - 4],
      [fittedText(context, row.name, labelWidth() - 8), top + height / 2],
    ];
    for (const [text, at] of labels) context.fillText(text, labelWidth() - 8, at);
    const every = 2 ** Math.max(0, Math.ceil(Math.log2((view.columns * 56) / mapWidth())));
    context.textAlign = "center";
    for (
      let column = Math.ceil(view.first / every) * every;
      column < view.first + view.columns;
      column += every
    ) {
      context.fillText(column * heat.ranksPerColumn, across(column + 0.5), 11);
    }
  }

  function draw() {
    const height = Math.min(rows.length, mostRows) * rowHeight;
    extent.style.height = `${rows.length * rowHeight}px`;
    scroller.style.height = `${height}px`;
    const context = clearedContext(map, scroller.clientWidth, height);
    const pens = { all: stripes(), palette: heatPalette() };
    const [ink, accent] = [colour("ink"), colour("accent")];
    const first = Math.floor(scroller.scrollTop / rowHeight);
    rows.slice(first, first + mostRows + 1).forEach((row, offset) => {
      const top = (first + offset) * rowHeight - scroller.scrollTop;
      const chosen = first + offset === cursor.row;
      drawRow(context, row, top, rowHeight - 1, () => rowHeight - 1, pens);
      Object.assign(context, {
        fillStyle: chosen ? accent : ink,
        strokeStyle: ink,
        textAlign: "right",
      });
      context.fillText(
        fittedText(context, row.name, labelWidth() - 8),
        labelWidth() - 8,
        top + rowHeight / 2,
      );
      const stripe =
        chosen && pens.all.find(({ from, to }) => from <= cursor.column && cursor.column < to);
      if (stripe) context.strokeRect(stripe.left - 0.5, top + 0.5, stripe.width + 1, rowHeight - 2);
    });
    drawProfile(pens);
    const shades = [...(scale.oneSided ? [] : [-1]), 0, 1].map(pens.palette);
    key.replaceChildren(
      element("span", {}, scale.ends[0]),
      element("span", { class: "ramp", style: `background: linear-gradient(to right, ${shades})` }),
      scale.ends[1],
    );
  }

  function moveTo({ row, column }) {
    cursor = { row: clamp(row, 0, rows.length - 1), column: clamp(column, 0, heat.columns - 1) };
    view.first = clamp(view.first, cursor.column - view.columns + 1, cursor.column);
    scroller.scrollTop = clamp(
      scroller.scrollTop,
      (cursor.row + 1 - mostRows) * rowHeight,
      cursor.row * rowHeight,
    );
    describe(cursor);
    draw();
  }

  const moveToSlowest = (row) =>
    moveTo({ row, column: rows[row] ? slowestColumn(rows[row], 0, heat.columns) : 0 });

  function zoom(factor) {
    const columns = Math.min(heat.columns, Math.max(8, Math.round(view.columns * factor)));
    view = {
      columns,
      first: clamp(cursor.column - Math.floor(columns / 2), 0, heat.columns - columns),
    };
    draw();
  }

  function onKey(event) {
    const stride = event.shiftKey ? Math.ceil(view.columns / 16) : 1;
    const move = (down, right) => () =>
      moveTo({ row: cursor.row + down, column: cursor.column + right });
    const action = {
      ArrowUp: move(-1, 0),
      ArrowDown: move(1, 0),
      ArrowLeft: move(0, -stride),
      ArrowRight: move(0, stride),
      PageUp: move(-mostRows, 0),
      PageDown: move(mostRows, 0),
      Home: move(0, -heat.columns),
      End: move(0, heat.columns),
      Enter: () => moveToSlowest(cursor.row),
      "+": () => zoom(0.5),
      "-": () => zoom(2),
      Escape: () => zoom(heat.columns),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  const chooser = element(
    "select",
    {
      "aria-label": "Colour by",
      change: () => {
        scale = scales[chooser.selectedIndex];
        draw();
      },
    },
    scales.map(({ name }) => element("option", {}, name)),
  );
  const cut =
    allRows.length < run.timerCount ? ` of the largest ${count(allRows.length)} timers` : "";
  section(
    "heat",
    "Ranks",
    `The ${heat.metric} time${cut} on each rank; blank where it has none. ` +
      "Arrow keys move, Enter goes to the slowest rank, and + and − zoom.",
    element(
      "div",
      { class: "controls" },
      chooser,
      button("Zoom in", () => zoom(0.25)),
      button("Zoom out", () => zoom(4)),
      key,
    ),
    scroller,
    profile,
    readout,
  );
  search.listeners.push(() => {
    rows = allRows.filter((row) => search.matches(row.name));
    moveToSlowest(0);
  });
  onRedraw(draw);
  const excess = (row) =>
    run.names[heat.rows[row.index].name].waits ? -1 : row.largest - row.mean;
  draw();
  moveToSlowest(allRows.reduce((worst, row) => (excess(row) > excess(worst) ? row : worst)).index);

  return (name) => {
    const row = rows.findIndex((other) => other.name === name);
    if (row < 0) return;
    moveToSlowest(row);
    scroller.focus();
  };
}
