// Parts of a page that scripts make, to match those that the templates do.
"use strict";

Atlas.parts = (() => {
  const { make } = Atlas.dom;

  /** A cell is a string, an element or a list of them. A column with no heading has an ordinary cell there. */
  function table(headings, rows) {
    const head = make("tr", {}, ...headings.map((words) => make(words ? "th" : "td", {}, words)));
    const body = rows.map((cells) =>
      make("tr", {}, ...cells.map((cell) => make("td", {}, ...[cell].flat()))),
    );
    return make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  }

  /** A list of labels, each with its words. */
  function items(pairs) {
    const lines = pairs.flatMap(([label, words]) => [make("dt", {}, label), make("dd", {}, words)]);
    return make("dl", { class: "items" }, ...lines);
  }

  /** A dossier's section, as `section_data` in place_pages.py gives it. `cellOf` gets a text and its column. */
  function section([key, heading, paragraphs, pairs, grid, isSecret], cellOf = (text) => text) {
    const made = make("section", { class: `part-${key}${isSecret ? " referee" : ""}` });
    made.append(make("h3", {}, heading), ...paragraphs.map((paragraph) => make("p", {}, paragraph)));
    if (pairs.length) made.append(items(pairs));
    if (grid) {
      const [columns, ...rows] = grid;
      const cells = rows.map((row) => row.map((text, index) => cellOf(text, columns[index])));
      const attributes = { class: "scroller", role: "group", "aria-label": heading, tabindex: 0 };
      made.append(make("div", attributes, table(columns, cells)));
    }
    return made;
  }

  /** What follows the name of a thing: a tag if the players cannot see it. */
  const hiddenTag = ({ hidden }) => (hidden ? [" ", make("small", { class: "tag referee" }, "hidden")] : []);

  return { table, items, section, hiddenTag };
})();
