// A sortable table that lays out only as many rows as the reader asks for.
/* global element, button, known, count, search */
/* exported dataTable */

const nameOrder = new Intl.Collator("en", { numeric: true });

function compareCells(left, right, direction) {
  if (!known(left) || !known(right)) return known(right) - known(left);
  return direction * (typeof left === "string" ? nameOrder.compare(left, right) : left - right);
}

function tableCell(column, row) {
  const value = column.value(row);
  const classes = [
    column.text && "text",
    column.bar && "bar",
    known(value) && column.tone?.(value),
  ];
  const share = column.bar && known(value) ? 100 * Math.min(1, value / column.bar) : 0;
  return element(
    "td",
    { class: classes.filter(Boolean).join(" "), style: column.bar ? `--share: ${share}%` : null },
    column.format ? column.format(value, row) : (value ?? "–"),
  );
}

/**
 * A column has a `title` and a `value(row)`, and may have a `format(value, row)`, a `hint`, a
 * `tone(value)`, the value of a full `bar`, and `text` if it is no number. One with no known value
 * is left out. `nameOf(row)` makes the table follow the search. `all` counts the rows of which
 * `rows` are the largest.
 */
function dataTable({ columns, rows, nameOf, all = rows.length }) {
  const firstRows = 20;
  const moreRows = 200;
  const shownColumns = columns.filter((column) => rows.some((row) => known(column.value(row))));
  let ordered = rows;
  let limit = firstRows;

  const body = element("tbody");
  const status = element("span", { class: "hint", role: "status" });
  const more = button("Show more", () => {
    limit += moreRows;
    draw();
  });
  const footer = element("div", { class: "controls" }, more, status);
  const headings = shownColumns.map((column) => {
    const heading = element(
      "th",
      { scope: "col", class: column.text ? "text" : null },
      button(column.title, () => sortBy(column, heading), { title: column.hint }),
    );
    return heading;
  });

  function sortBy(column, heading) {
    const before = heading.getAttribute("aria-sort");
    const ascending = before ? before === "descending" : Boolean(column.text);
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
    ordered = [...rows].sort((left, right) =>
      compareCells(column.value(left), column.value(right), ascending ? 1 : -1),
    );
    draw();
  }

  function draw() {
    const matching = nameOf ? ordered.filter((row) => search.matches(nameOf(row))) : ordered;
    const shown = matching.slice(0, limit);
    body.replaceChildren(
      ...shown.map((row) =>
        element(
          "tr",
          {},
          shownColumns.map((column) => tableCell(column, row)),
        ),
      ),
    );
    more.hidden = shown.length === matching.length;
    footer.hidden = shown.length === all;
    status.textContent =
      `${count(shown.length)} of ${count(matching.length)} rows` +
      (matching.length < rows.length ? " that match the search" : "") +
      (rows.length < all
        ? `; the page holds the largest ${count(rows.length)} of ${count(all)}`
        : "");
  }

  if (nameOf) {
    search.listeners.push(() => {
      limit = firstRows;
      draw();
    });
  }
  draw();
  return element(
    "div",
    {},
    element(
      "div",
      { class: "scroller" },
      element("table", {}, element("thead", {}, element("tr", {}, headings)), body),
    ),
    footer,
  );
}
