// A subsector's page takes its diagrams from the map's data, so that they are stored only once.
"use strict";

Atlas.folds.arrange(document);
Atlas.store.load(Atlas.dom.byId("dossiers").dataset.diagrams).then(({ diagrams }) => {
  for (const [hex, svg] of Object.entries(diagrams)) Atlas.diagrams.addTo(Atlas.dom.byId(hex), svg);
  Atlas.dom.byId(location.hash.slice(1))?.scrollIntoView();
});
