// The call tree as a flame graph, outermost regions on top. Only frames that can be seen exist.
/* global element, button, legend, section, search, known, clamp, count, percent, duration,
   rankAndHost */
/* exported flameSection */

function callTree(run) {
  const root = { name: "all", total: 0, children: [] };
  const nodes = [];
  for (const [parentRow, nameRow, total, largest, rank, self, calls] of run.paths) {
    const parent = nodes[parentRow] ?? root;
    const { text: name, waits } = run.names[nameRow];
    const node = {
      parent,
      name,
      waits,
      total: total ?? 0,
      largest,
      rank,
      self,
      calls,
      children: [],
    };
    parent.children.push(node);
    nodes.push(node);
    if (parent === root) root.total += node.total;
  }
  for (const node of [root, ...nodes])
    node.children.sort((left, right) => right.total - left.total);
  return root;
}

/** Rows of frames from `focus` down, each with its place as fractions of the width. */
function layOutFrames(focus) {
  const [deepest, narrowest] = [48, 0.002];
  const rows = [];
  for (let row = [{ node: focus, left: 0, width: 1 }]; row.length > 0 && rows.length < deepest;) {
    rows.push(row);
    row = row.flatMap(({ node, left, width }) => {
      // The callees of several threads can add up to more than their caller.
      const whole = Math.max(
        node.total,
        node.children.reduce((sum, child) => sum + child.total, 0),
      );
      let next = left;
      return node.children
        .map((child) => {
          const frame = { node: child, left: next, width: (width * child.total) / whole };
          next += frame.width;
          return frame;
        })
        .filter((frame) => frame.width >= narrowest);
    });
  }
  return rows;
}

function framePaint(node) {
  if (!node.parent) return "var(--even)";
  if (node.waits) return "var(--frame-waits)";
  const unevenness = clamp(2 * (node.largest / node.total - 1) || 0, 0, 1);
  return `color-mix(in srgb, var(--frame-uneven) ${100 * unevenness}%, var(--frame-even))`;
}

function flameSection(run) {
  const rowHeight = 24;
  const root = callTree(run);
  let focus = root;
  let rows = [];
  let current = null;
  const readout = element("p", { class: "readout" });
  const graph = element("div", {
    class: "flame",
    role: "group",
    "aria-label": "Flame graph",
    keydown: onKey,
  });

  function describe(node) {
    const parts = [
      `${node.name}: mean ${duration(node.total)}, ${percent(node.total / root.total)} of all`,
    ];
    if (known(node.self)) parts.push(`self ${duration(node.self)}`);
    if (known(node.rank))
      parts.push(`at most ${duration(node.largest)}, on ${rankAndHost(run, node.rank)}`);
    if (known(node.calls)) parts.push(`calls ${count(node.calls)}`);
    return parts.join(" · ");
  }

  /** The graph is one stop of the Tab key, at the current frame. */
  function makeCurrent(frame) {
    if (current) current.button.tabIndex = -1;
    current = frame;
    frame.button.tabIndex = 0;
    readout.textContent = describe(frame.node);
  }

  function frameButton(frame) {
    const { node, left, width, depth } = frame;
    return button(width > 0.015 ? node.name : "", () => zoom(node), {
      class: search.matches(node.name) ? "frame" : "frame unmatched",
      style:
        `left: ${100 * left}%; width: ${100 * width}%; top: ${depth * rowHeight}px; ` +
        `background: ${framePaint(node)}`,
      tabindex: -1,
      "aria-label": `${node.name}, ${duration(node.total)}`,
      focus: () => makeCurrent(frame),
      mouseenter: () => {
        readout.textContent = describe(node);
      },
    });
  }

  function draw() {
    const mostCallers = 8;
    const callers = [];
    for (let node = focus.parent; node && callers.length < mostCallers; node = node.parent) {
      callers.unshift([{ node, left: 0, width: 1 }]);
    }
    rows = [...callers, ...layOutFrames(focus)];
    rows.forEach((row, depth) =>
      row.forEach((frame) => {
        frame.depth = depth;
        frame.button = frameButton(frame);
      }),
    );
    graph.style.height = `${rows.length * rowHeight}px`;
    graph.replaceChildren(...rows.flat().map((frame) => frame.button));
    makeCurrent(rows[callers.length][0]);
  }

  function zoom(node) {
    focus = node;
    draw();
    current.button.focus({ preventScroll: true });
  }

  function onKey(event) {
    const { node, depth } = current;
    const beside = (offset) => rows[depth][rows[depth].indexOf(current) + offset]?.button.focus();
    const action = {
      ArrowLeft: () => beside(-1),
      ArrowRight: () => beside(1),
      ArrowUp: () => rows[depth - 1]?.find((frame) => frame.node === node.parent).button.focus(),
      ArrowDown: () => rows[depth + 1]?.find((frame) => frame.node.parent === node)?.button.focus(),
      Escape: () => zoom(focus.parent ?? root),
      Home: () => zoom(root),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  search.listeners.push(draw);
  draw();
  const cut =
    run.paths.length < run.pathCount
      ? ` The page holds the largest ${count(run.paths.length)} of ${count(run.pathCount)} paths.`
      : "";
  section(
    "flame",
    "Flame graph",
    "Width is the mean time over ranks. " +
      `Click or Enter zooms in, Escape zooms out, and the arrow keys move.${cut}`,
    element(
      "div",
      { class: "controls" },
      button("Reset zoom", () => zoom(root)),
      legend([
        { name: "even over ranks", paint: "var(--frame-even)" },
        { name: "slowest rank 50% over the mean", paint: "var(--frame-uneven)" },
        { name: "MPI or waiting", paint: "var(--frame-waits)" },
      ]),
    ),
    graph,
    readout,
  );
}
