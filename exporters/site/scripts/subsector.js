// A subsector's page takes its diagrams from the map's data, so that they are stored only once.
"use strict";

(() => {
  const { dom, folds, store } = Atlas;
  let hasReaderActed = false;
  for (const kind of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(kind, () => {
      hasReaderActed = true;
    });
  }

  folds.arrange(document);
  store.load(dom.byId("dossiers").dataset.diagrams).then(({ diagrams }) => {
    for (const [hex, svg] of Object.entries(diagrams)) Atlas.diagrams.addTo(dom.byId(hex), svg);
    // The diagrams push the linked dossier down the page.
    if (!hasReaderActed) dom.byId(location.hash.slice(1))?.scrollIntoView();
  });
})();
