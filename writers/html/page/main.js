// Puts the page together from the data that timing-summary wrote into it.
/* global section, list, search, redraw, runHeading, timersSection, flameSection, heatSection,
   stepsSection, metadataSection, diffSection, scalingSection */

function setUpTheme() {
  const switcher = document.getElementById("theme");
  const { dataset } = document.documentElement;
  const apply = (dark) => {
    dataset.theme = dark ? "dark" : "light";
    switcher.textContent = dark ? "Light" : "Dark";
    redraw();
  };
  const preference = matchMedia("(prefers-color-scheme: dark)");
  preference.addEventListener("change", () => apply(preference.matches));
  switcher.addEventListener("click", () => apply(dataset.theme !== "dark"));
  apply(preference.matches);
}

function setUpSearch() {
  const field = document.getElementById("search");
  field.addEventListener("input", () => search.set(field.value));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field) return;
    event.preventDefault();
    field.focus();
  });
}

function buildPage({ run, diff, scaling, labels, detailed, notes }) {
  document.querySelector("main").append(...runHeading(run, labels[detailed], notes));
  if (diff) diffSection(diff, labels);
  if (scaling) scalingSection(scaling, labels);
  if (run.findings.length > 0) section("findings", "Findings", "", list(run.findings));
  let showRanks = null;
  timersSection(run, run.heat && ((name) => showRanks(name)));
  if (run.paths.length > 0) flameSection(run);
  if (run.heat) showRanks = heatSection(run);
  if (run.steps.length > 0) stepsSection(run);
  if (run.metadata.length > 0) metadataSection(run);
}

setUpTheme();
setUpSearch();
buildPage(JSON.parse(document.getElementById("data").textContent));
addEventListener("resize", redraw);
redraw();
