// Sorting and sifting the tables of the plain pages.
"use strict";

(() => {
  const { make, folded, compareText } = Atlas.dom;
  const tables = [...document.querySelectorAll("table[data-sortable]")];
  // By the class of a column's heading.
  const ORDERS = {
    number: (one, other) => one - other,
    digits: (one, other) => (one > other) - (one < other),
  };

  // A table's order and words are kept with the page's step in the history, so that Back finds them.
  const recalled = (table) => history.state?.[tables.indexOf(table)] ?? {};
  function remember(table, changes) {
    history.replaceState(
      { ...history.state, [tables.indexOf(table)]: { ...recalled(table), ...changes } },
      "",
    );
  }

  function turn(table, heading) {
    const was = heading.getAttribute("aria-sort");
    const rising = was ? was === "descending" : heading.className !== "number";
    remember(table, { column: heading.cellIndex, rising });
    sort(table, heading, rising);
  }

  function sort(table, heading, rising) {
    const compare = ORDERS[heading.className] ?? compareText;
    const keyed = [...table.tBodies[0].rows].map((row) => {
      const cell = row.cells[heading.cellIndex];
      return { row, key: cell.dataset.key ?? cell.textContent.trim() };
    });
    // Blanks go last either way.
    keyed.sort((one, other) => !one.key - !other.key || compare(one.key, other.key) * (rising ? 1 : -1));
    table.tBodies[0].replaceChildren(...keyed.map(({ row }) => row));
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  }

  function addSifter(table) {
    const rows = [...table.tBodies[0].rows].map((row) => {
      return { row, text: folded([...row.cells].map((cell) => cell.textContent).join(" ")) };
    });
    const count = make("span", { class: "soft", role: "status" });
    const label = "Find in this table";
    const input = make("input", {
      type: "search",
      placeholder: label,
      "aria-label": label,
      autocomplete: "off",
    });
    const sift = () => {
      const words = folded(input.value).split(/\s+/);
      for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
      count.textContent = input.value && `${rows.filter(({ row }) => !row.hidden).length} of ${rows.length}`;
    };
    input.oninput = () => {
      remember(table, { words: input.value });
      sift();
    };
    input.value = recalled(table).words ?? "";
    if (input.value) sift();
    table.parentNode.before(make("div", { class: "sifter" }, input, count));
  }

  for (const table of tables) {
    for (const heading of table.tHead.rows[0].cells) {
      const words = heading.textContent.trim();
      heading.replaceChildren(make("button", { type: "button", onclick: () => turn(table, heading) }, words));
    }
    const { column, rising } = recalled(table);
    if (column !== undefined) sort(table, table.tHead.rows[0].cells[column], rising);
    if ("searchable" in table.dataset) addSifter(table);
  }
})();
