// Several runs: what changed, and how they scale.
/* global element, section, tiles, list, dataTable, linePlot, linearAxis, logAxis, seriesPaint,
   efficiencyColumns, known, count, fixed, percent, duration, seconds, signed */
/* exported diffSection, scalingSection */

const changeTone = (change) => (change > 0 ? "bad" : change < 0 ? "good" : null);

function effectBars(rows) {
  const largest = rows.slice(0, 12).filter((row) => row.effect);
  return element(
    "div",
    { class: "effects" },
    largest.flatMap(({ name, effect }) => {
      const width = 50 * Math.abs(effect / largest[0].effect);
      const style = `width: ${width}%; margin-left: ${effect < 0 ? 50 - width : 50}%`;
      return [
        element("span", { title: name }, name),
        element("div", { class: changeTone(effect) }, element("i", { style })),
        element("span", {}, signed(duration)(effect)),
      ];
    }),
  );
}

function diffSection(diff, labels) {
  const format = seconds(Math.max(diff.before, diff.after));
  const column = (title, key, how) => ({ title, value: (row) => row[key], format: how });
  const textColumn = (title, key) => ({
    title,
    text: true,
    value: (row) => row[key] ?? "(not set)",
  });
  const baselines = labels.slice(0, -1);
  const columns = [
    {
      title: "Timer",
      text: true,
      value: (row) => row.name,
      format: (name, row) => [
        name,
        row.presence && element("span", { class: "tag" }, row.presence),
      ],
    },
    column("Old total", "before", format),
    column("Old stddev", "spread", format),
    column("New total", "after", format),
    column("Change", "relative", signed(percent)),
    { ...column(`Change in ${diff.metric}`, "effect", signed(format)), tone: changeTone },
    column("Old calls", "callsBefore", count),
    column("New calls", "callsAfter", count),
  ];
  section(
    "diff",
    "Change",
    `Times are those of ${diff.whose}. The sections that follow show the new run.`,
    tiles([
      {
        label: baselines.length > 1 ? "Mean of the old runs" : "Old run",
        value: duration(diff.before),
        hint: baselines.join(", "),
      },
      { label: "New run", value: duration(diff.after), hint: labels.at(-1) },
      { label: "Change", value: signed(percent)(diff.relative), tone: changeTone(diff.relative) },
    ]),
    element("h3", {}, `Largest changes in ${diff.metric} time`),
    effectBars(diff.rows),
    dataTable({ columns, rows: diff.rows, nameOf: (row) => row.name, all: diff.rowCount }),
    diff.metadata.length > 0 && [
      element("h3", {}, "Metadata that differs"),
      dataTable({
        rows: diff.metadata,
        columns: [
          textColumn("Key", "key"),
          textColumn("Old", "before"),
          textColumn("New", "after"),
        ],
      }),
    ],
  );
}

function scalingPlots({ cores, points, timers }) {
  // A timer that spans the run would only repeat the run's line.
  const parts = timers.filter((timer) => timer.points.at(-1).time < 0.9 * points.at(-1).time);
  const subjects = [{ name: "(whole run)", points }, ...parts.slice(0, 6)];
  const plot = (key, idealAt, axisTo) => {
    const series = subjects.map(({ name, points: own }, index) => ({
      name,
      paint: seriesPaint(index),
      points: own.map((point, at) => [cores[at], point[key]]),
    }));
    const between = Array.from(
      { length: 33 },
      (_, at) => cores[0] * (cores.at(-1) / cores[0]) ** (at / 32),
    );
    series.push({
      name: "ideal",
      paint: "var(--faint)",
      dashed: true,
      points: between.map((at) => [at, idealAt(at)]),
    });
    const largest = Math.max(
      ...series.flatMap((line) => line.points.map(([, value]) => value).filter(known)),
    );
    return linePlot({
      x: logAxis("Cores", cores, count),
      y: axisTo(Math.min(largest, 2 * idealAt(cores.at(-1)))),
      series,
    });
  };
  return element(
    "div",
    { class: "plots" },
    plot(
      "speedup",
      (at) => at / cores[0],
      (end) => linearAxis("Speed-up", end, (value) => `${Number(value.toFixed(2))}×`),
    ),
    plot(
      "efficiency",
      () => 1,
      (end) => linearAxis("Efficiency", end, (value) => `${fixed(100 * value, 0)}%`),
    ),
  );
}

function scalingSection(scaling, labels) {
  const { cores, points } = scaling;
  const figures = (pointOf) => [
    { title: "Seconds", value: (row) => pointOf(row).time, format: seconds(points[0].time) },
    { title: "Speed-up", value: (row) => pointOf(row).speedup, format: (value) => fixed(value, 2) },
    {
      title: "Core-hours",
      value: (row) => pointOf(row).coreHours,
      format: (hours) => fixed(hours, points[0].coreHours < 0.1 ? 6 : 3),
    },
  ];
  const efficiency = (title, pointOf) => ({
    title,
    value: (row) => pointOf(row).efficiency,
    format: percent,
    tone: (share) => (share < scaling.leastEfficiency ? "bad" : null),
  });
  const largestRun = (timer) => timer.points.at(-1);
  section(
    "scaling",
    scaling.weak ? "Weak scaling" : "Strong scaling",
    `Times are those of ${scaling.whose}. The sections that follow show the run on most cores.`,
    list(scaling.findings),
    scalingPlots(scaling),
    dataTable({
      rows: points.map((point, at) => ({ ...point, at })),
      columns: [
        { title: "Run", text: true, value: ({ at }) => labels[scaling.runs[at]] },
        { title: "Cores", value: ({ at }) => cores[at], format: count },
        ...figures((row) => row),
        efficiency("Efficiency", (row) => row),
        ...efficiencyColumns(),
      ],
    }),
    element(
      "h3",
      {},
      `Each timer's total time on ${count(cores.at(-1))} cores, and its efficiency on the way`,
    ),
    dataTable({
      rows: scaling.timers,
      nameOf: ({ name }) => name,
      all: scaling.timerCount,
      columns: [
        { title: "Timer", text: true, value: ({ name }) => name },
        ...figures(largestRun),
        ...cores
          .map((number, at) => efficiency(`${count(number)} cores`, (timer) => timer.points[at]))
          .slice(1),
        ...efficiencyColumns(largestRun),
      ],
    }),
  );
}
