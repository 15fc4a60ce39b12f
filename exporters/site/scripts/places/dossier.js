// A place's dossier, made here from its words: a sector has thousands, which as HTML would slow its build.
"use strict";

Atlas.placeDossier = (() => {
  const { parts, state } = Atlas;
  const { byId, make } = Atlas.dom;

  /** The link leads up to the picture, so the keyboard's focus goes there too. */
  function hexLink(hex) {
    const link = state.link(make("a", {}, hex), { at: state.get("at"), hex });
    link.addEventListener("click", () => {
      scrollTo(0, 0);
      byId("picture").focus();
    });
    return link;
  }

  const cellOf = (text, column) => (column === "Hex" ? hexLink(text) : text);

  return {
    elements: ({ title, subtitle, sections }) => [
      make("header", {}, make("h2", {}, title), make("p", { class: "soft" }, subtitle)),
      ...sections.map((section) => parts.section(section, cellOf)),
    ],
  };
})();
