// What a reader sees and can do on the pages of browser_test.cpp. It uses only the document.
/* exported report, oneRun, hostileNames, manyRanks, scalingRuns, changedRuns, importedLog, noTimers
   */

const failures = [];
addEventListener("error", (event) => failures.push(`${event.message} on line ${event.lineno}`));
addEventListener("securitypolicyviolation", (event) =>
  failures.push(`fetched ${event.blockedURI}`),
);

/** Runs a check, and leaves only the verdict in the body. */
function report(check) {
  try {
    check();
  } catch (error) {
    failures.push(error.stack);
  }
  addEventListener("load", () =>
    document.body.replaceChildren(failures.join("\n") || "all checks passed"),
  );
}

function expect(found, wanted) {
  const [foundText, wantedText] = [JSON.stringify(found), JSON.stringify(wanted)];
  if (foundText !== wantedText) failures.push(`found ${foundText}, wanted ${wantedText}`);
}

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((node) => node.textContent);
const labelled = (selector, text) => all(selector).find((node) => node.textContent === text);
const rowsOf = (selector) =>
  [...one(`${selector} tbody`).rows].map((row) => [...row.cells].map((cell) => cell.textContent));
const firstColumn = (selector) => rowsOf(selector).map(([name]) => name);

function press(...keys) {
  for (const key of keys)
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function searchFor(text) {
  one("#search").value = text;
  one("#search").dispatchEvent(new Event("input"));
}

/** The heat map's colours along one of its rows in view, right of the names. */
function heatColours(row) {
  const canvas = one(".heat canvas");
  const { data } = canvas.getContext("2d").getImageData(200, 20 * row + 10, canvas.width - 200, 1);
  return Array.from({ length: data.length / 4 }, (_, at) => data.slice(4 * at, 4 * at + 3).join());
}

function oneRun() {
  expect(texts("nav a"), ["Findings", "Timers", "Flame graph", "Ranks", "Steps", "Metadata"]);
  expect(texts(".tile b"), ["9.00 s", "4", "33.3%", "33.3%", "100.0%", "500 ms"]);
  expect(texts("#findings li")[1].startsWith("The other ranks wait for rank 2 (node1)"), true);
  expect(rowsOf("#timers")[1], [
    "work",
    "1",
    "3.000",
    "9.000",
    "3.000",
    "9.000",
    "2",
    "6.000",
    "0.000",
    "33.3%",
    "33.3%",
    "100.0%",
  ]);

  labelled("#timers th button", "Self mean").click();
  expect(firstColumn("#timers"), ["MPI_Barrierwaiting", "work", "main"]);
  labelled("#timers th button", "Self mean").click();
  expect(firstColumn("#timers"), ["main", "work", "MPI_Barrierwaiting"]);
  press("/");
  expect(document.activeElement.id, "search");
  searchFor("WOR");
  expect(firstColumn("#timers"), ["work"]);
  expect(texts(".frame:not(.unmatched)"), ["work"]);
  searchFor("nothing");
  expect(texts("#heat .readout"), ["No timer matches the search."]);
  searchFor("");

  const widths = () => all(".frame").map((frame) => Math.round(parseFloat(frame.style.width)));
  expect(widths(), [100, 100, 67, 33]);
  one(".frame[tabindex='0']").focus();
  press("ArrowDown", "ArrowDown", "ArrowRight");
  expect(texts("#flame .readout"), [
    "work: mean 3.00 s, 33.3% of all · self 3.00 s · at most 9.00 s, on rank 2 (node1) · calls 1",
  ]);
  document.activeElement.click();
  expect(widths(), [100, 100, 100]);
  press("Escape");
  expect(texts(".frame"), ["all", "main", "MPI_Barrier", "work"]);

  labelled("#timers .link", "work").click();
  expect(texts("#heat .readout"), [
    "work on rank 2 (node1): 9.00 s, +200.0% from the mean of 3.00 s",
  ]);
  press("ArrowDown", "Home");
  expect(texts("#heat .readout"), [
    "MPI_Barrier on rank 0 (node0): 8.00 s, +33.3% from the mean of 6.00 s",
  ]);

  const look = () => {
    const colours = heatColours(0);
    return [getComputedStyle(document.body).color, colours[Math.floor((colours.length * 5) / 8)]];
  };
  if (document.documentElement.dataset.theme === "dark") one("#theme").click();
  expect(look(), ["rgb(27, 34, 48)", "210,64,26"]);
  one("#theme").click();
  expect(look(), ["rgb(228, 232, 239)", "255,122,74"]);

  expect(rowsOf("#steps"), [["(whole run)", "5.00 s", "500 ms", "500 ms", "500 ms", "0.0%"]]);
  expect(one("#steps polyline").points.length, 9);
}

function hostileNames() {
  expect(firstColumn("#timers"), [
    "<!--<scr" + 'ipt><img src=x onerror="injected=1">{data}&amp;\\xff\\x0a',
  ]);
  expect(texts("h1"), ["</scr" + 'ipt><img src=x onerror="injected=1">']);
  expect([all("img").length, "injected" in window], [0, false]);
}

function manyRanks() {
  expect(rowsOf("#timers").length, 20);
  labelled("#timers button", "Show more").click();
  expect(rowsOf("#timers").length, 60);
  expect(texts("#heat .readout"), [
    "t5 on rank 1234 (n12): 12.0 s, +99.9% from the mean of 6.00 s",
  ]);
  // One slow rank shows although there are more ranks than pixels, and zooming widens it.
  searchFor("t5");
  one(".heat").focus();
  press("PageDown", "Enter", "ArrowUp");
  const [slow] = getComputedStyle(document.body).getPropertyValue("--above").match(/\w{6}/);
  const wanted = slow
    .match(/\w\w/g)
    .map((digits) => parseInt(digits, 16))
    .join();
  const slowPixels = () => heatColours(10).filter((found) => found === wanted).length;
  expect(slowPixels() >= 1 && slowPixels() <= 3, true);
  press(..."+".repeat(10));
  expect(slowPixels() > 50, true);
}

function scalingRuns() {
  expect(rowsOf("#scaling"), [
    ["n1.h5", "1", "10.000", "1.00", "0.002778", "100.0%"],
    ["n4.h5", "4", "5.000", "2.00", "0.005556", "50.0%"],
  ]);
  expect(texts("#scaling li")[0].startsWith("'io' stops scaling at 4 cores"), true);
  expect(texts("#scaling circle").includes("solve: 4× at 4"), true);
  expect(texts(".tile b")[1], "4");
}

function changedRuns() {
  expect(texts("#diff .tile b"), ["10.0 s", "5.00 s", "-50.0%"]);
  expect(texts(".effects span"), ["solve", "-6.00 s", "halo", "+1.00 s"]);
  expect(rowsOf("#diff").slice(0, 2), [
    ["solve", "8.000", "2.000", "-75.0%", "-6.000", "1", "1"],
    ["halonew", "–", "1.000", "–", "+1.000", "–", "1"],
  ]);
}

function importedLog() {
  expect(all("#flame, #heat, #steps").length, 0);
  expect(texts("#timers th"), ["Timer", "Calls", "Total"]);
  expect(rowsOf("#timers"), [
    ["PWSCF", "–", "10.000"],
    ["fft", "8", "2.000"],
  ]);
}

function noTimers() {
  expect(texts("nav a"), ["Timers", "Metadata"]);
  expect(rowsOf("#timers"), []);
}
