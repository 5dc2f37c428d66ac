// One run: its heading, its timers, its steps and its metadata.
/* global element, button, section, tiles, dataTable, linePlot, linearAxis, seriesPaint, known,
   hostOf, count, percent, duration, seconds, signed */
/* exported runHeading, timersSection, stepsSection, metadataSection, efficiencyColumns */

const efficiencyTone = (share) => (share < 0.8 ? "bad" : null);

const popMetrics = [
  { key: "parallel", title: "Parallel efficiency", hint: "load balance × communication" },
  { key: "loadBalance", title: "Load balance", hint: "mean ÷ largest useful time" },
  { key: "communication", title: "Comm. efficiency", hint: "largest useful time ÷ elapsed" },
];

function efficiencyColumns(efficiencyOf = (row) => row) {
  return popMetrics.map(({ key, title, hint }) => ({
    title,
    hint,
    value: (row) => efficiencyOf(row)[key],
    format: percent,
    tone: efficiencyTone,
  }));
}

function runHeading(run, label, notes) {
  const metadata = (wanted) => run.metadata.find(({ key }) => key === wanted)?.value;
  const title = metadata("program") ?? label;
  document.title = `${title} · timing`;

  const hosts = new Set(run.hosts.map(({ name }) => name).filter(Boolean)).size;
  const figures = [
    { label: "Run time", value: duration(run.time), hint: `${count(run.timerCount)} timers` },
    {
      label: "Ranks",
      value: count(run.ranks),
      hint: hosts ? `on ${count(hosts)} host${hosts > 1 ? "s" : ""}` : "",
    },
    ...popMetrics
      .filter(({ key }) => known(run[key]))
      .map(({ key, title: name, hint }) => ({
        label: name,
        value: percent(run[key]),
        hint,
        tone: efficiencyTone(run[key]),
      })),
  ];
  const [steps] = run.steps;
  if (steps)
    figures.push({
      label: "Time per step",
      value: duration(steps.steady),
      hint: "in the steady state",
    });
  if (known(run.peakMemory)) {
    figures.push({
      label: "Peak memory",
      value: `${count(run.peakMemory / 2 ** 20)} MiB`,
      hint: "on the largest rank",
    });
  }

  const subtitle = [
    label,
    metadata("start_time"),
    metadata("job_id") && `job ${metadata("job_id")}`,
  ];
  return [
    element("h1", {}, title),
    element("p", { class: "hint" }, subtitle.filter((part) => part && part !== title).join(" · ")),
    ...notes.map((text) => element("p", { class: "note" }, text)),
    tiles(figures),
  ];
}

/** `showRanks(name)` is null if there is no heat map. */
function timersSection(run, showRanks) {
  const nameOf = (row) => run.names[row.name].text;
  const time = (title, key, hint, bar) => ({
    title,
    hint,
    bar,
    value: (row) => row[key],
    format: seconds(run.time),
  });
  const several = run.ranksCovered > 1 || run.timers.some((row) => row.total !== row.totalMax);
  const columns = [
    {
      title: "Timer",
      text: true,
      value: nameOf,
      format: (name, row) => [
        showRanks
          ? button(name, () => showRanks(name), { class: "link", title: "Show over ranks" })
          : name,
        run.names[row.name].waits && element("span", { class: "tag" }, run.names[row.name].waits),
      ],
    },
    { title: "Calls", hint: "On the rank with most", value: (row) => row.calls, format: count },
    time(several ? "Total mean" : "Total", "total", "With callees", run.time),
    several && time("Total max", "totalMax", "With callees, on the slowest rank"),
    time(several ? "Self mean" : "Self", "self", "Without callees", run.time),
    several && time("Self max", "selfMax", "Without callees, on the slowest rank"),
    several && {
      title: "On rank",
      hint: "The rank with most self time",
      value: (row) => row.maxRank,
      format: (rank) => (known(rank) ? element("span", { title: hostOf(run, rank) }, rank) : "–"),
    },
    run.timers.some((row) => known(row.ranks) && row.ranks < run.ranksCovered) && {
      title: "Ranks",
      hint: "Ranks that ran the timer",
      value: (row) => row.ranks,
      format: count,
    },
    {
      ...time("Imbalance cost", "cost", "Self max less self mean"),
      tone: (ns) => (ns >= 0.05 * run.time ? "bad" : null),
    },
    time("GPU", "gpu", "Device time, on the rank with most"),
    time("MPI mean", "mpi", "Time in MPI calls inside the region"),
    ...efficiencyColumns(),
  ];
  section(
    "timers",
    "Timers",
    `Seconds. A heading sorts.${several ? " A rank that lacks a timer is zero in its mean." : ""}`,
    dataTable({ columns: columns.filter(Boolean), rows: run.timers, nameOf, all: run.timerCount }),
  );
}

function stepsSection(run) {
  const [whole] = run.steps;
  const nameOf = (series) => (known(series.name) ? run.names[series.name].text : "(whole run)");
  const steps = whole.startupSteps + whole.steadySteps;
  // The axis fits the steady state, which a long first step would flatten.
  const steady = whole.spans.filter(([first]) => first >= whole.startupSteps).map(([, , ns]) => ns);
  const plot = linePlot({
    x: linearAxis("Step", steps, count, 1),
    y: linearAxis("Time per step, mean over ranks", 1.2 * Math.max(...steady), duration),
    shade: whole.startupSteps > 0 && {
      to: whole.startupSteps + 0.5,
      label: `start-up: ${duration(whole.startup)}`,
    },
    series: run.steps.map((series, index) => ({
      name: nameOf(series),
      paint: seriesPaint(index),
      points: series.spans.map(([first, length, ns]) => [first + (length + 1) / 2, ns]),
    })),
  });
  const time = (title, key) => ({ title, value: (series) => series[key], format: duration });
  const startup = whole.startupSteps > 0 ? `, ${count(whole.startupSteps)} of them start-up` : "";
  section(
    "steps",
    "Steps",
    `${count(steps)} steps${startup}. Drift compares the first and last steady quarters.`,
    plot,
    dataTable({
      rows: run.steps,
      columns: [
        { title: "Region", text: true, value: nameOf },
        time("Start-up", "startup"),
        time("Steady, per step", "steady"),
        time("First quarter", "early"),
        time("Last quarter", "late"),
        { title: "Drift", value: (series) => series.drift, format: signed(percent) },
      ],
    }),
  );
}

function metadataSection(run) {
  section(
    "metadata",
    "Metadata",
    "",
    dataTable({
      rows: run.metadata,
      columns: [
        { title: "Key", text: true, value: ({ key }) => key },
        { title: "Value", text: true, value: ({ value }) => value },
      ],
    }),
  );
}
