// A place's dossier, made here from its words: a sector has thousands, which as HTML would slow its build.
"use strict";

Atlas.placeDossier = (() => {
  const { state } = Atlas;
  const { make } = Atlas.dom;

  function hexLink(hex) {
    const link = state.link(make("a", {}, hex), { at: state.get("at"), hex });
    link.addEventListener("click", () => scrollTo(0, 0));
    return link;
  }

  function table(heading, [columns, ...rows]) {
    const cell = (text, index) => make("td", {}, columns[index] === "Hex" ? hexLink(text) : text);
    const head = make("thead", {}, make("tr", {}, ...columns.map((column) => make("th", {}, column))));
    const body = make("tbody", {}, ...rows.map((row) => make("tr", {}, ...row.map(cell))));
    const attributes = { class: "scroller", role: "group", "aria-label": heading, tabindex: 0 };
    return make("div", attributes, make("table", {}, head, body));
  }

  /** A list of labels, each with its words. */
  const items = (pairs) =>
    make(
      "dl",
      { class: "items" },
      ...pairs.flatMap(([label, words]) => [make("dt", {}, label), make("dd", {}, words)]),
    );

  const section = ([key, heading, paragraphs, pairs, rows, isReferees]) =>
    make(
      "section",
      { class: `part-${key}${isReferees ? " referee" : ""}` },
      make("h3", {}, heading),
      ...paragraphs.map((paragraph) => make("p", {}, paragraph)),
      pairs.length ? items(pairs) : "",
      rows ? table(heading, rows) : "",
    );

  return {
    items,
    parts: ({ title, subtitle, sections }) => [
      make("header", {}, make("h2", {}, title), make("p", { class: "soft" }, subtitle)),
      ...sections.map(section),
    ],
  };
})();
