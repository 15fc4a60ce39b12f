// What is said of one cell: its facts, its animals and the words of an edit.
"use strict";

Atlas.facts = (() => {
  const { cells, state } = Atlas;
  const { byId, make } = Atlas.dom;
  const { celsius, metres } = Atlas.surfaces;

  const named = ({ name, kind }) => `${name} (${kind.replaceAll("-", " ")})`;
  const settlementAt = (surface, cell) => surface.settlements.find((each) => each.cell === cell);
  const hasRiver = (surface, cell) => surface.rivers.some(([source, , , isDry]) => source === cell && !isDry);

  function degrees(cell) {
    const { lat, lon } = cells.latLon(cells.directions[cell]);
    const angle = (radians, sides) =>
      `${Math.round((Math.abs(radians) * 180) / Math.PI)}°${sides[+(radians < -0.001)]}`;
    return `${angle(lat, "NS")} ${angle(lon, "EW")}`;
  }

  function daylight(cell) {
    const [noon] = cells.directions[cell];
    const [dusk, day] = cells.twilight;
    return noon < dusk ? "Always night" : noon < day ? "Always twilight" : "Always day";
  }

  function items(surface, cell) {
    const settlement = settlementAt(surface, cell);
    const holding = (list) => list.filter((each) => each.cells.includes(cell));
    const height = surface.metres[cell];
    const isDeep = surface.sea[cell] && height < 0;
    return [
      ["Settlement", settlement && named(settlement)],
      ["People", settlement?.people.toLocaleString("en").replace(/^0$/, "")],
      ["Terrain", surface.terrain[cell].label + (hasRiver(surface, cell) ? ", with a river" : "")],
      [isDeep ? "Depth" : "Height", metres(isDeep ? -height : height)],
      ["Temperature", `${celsius(surface.kelvin[cell])} on average`],
      ["Sun", surface.locked && daylight(cell)],
      ["Part of", holding(surface.features).map(named).join(", ")],
      ["Nation", holding(surface.nations)[0]?.name],
      ["Position", degrees(cell)],
    ].filter(([, words]) => words);
  }

  /** Copies of the dossier's tables for this terrain, and for a shore or a riverbank. */
  function encounters(surface, cell) {
    const isShore =
      !surface.sea[cell] && cells.neighbours[cell].some((next) => surface.terrain[next].material === "sea");
    const beside = { shore: isShore, riverbank: hasRiver(surface, cell) };
    return Object.entries(surface.habitats)
      .filter(([habitat, terrains]) => terrains.includes(surface.terrain[cell].key) || beside[habitat])
      .map(([habitat]) => byId("dossier").querySelector(`.part-animals-${habitat}`).cloneNode(true));
  }

  function edit(surface, cell, address) {
    const settlement = settlementAt(surface, cell);
    const lines = settlement
      ? [`name = ${JSON.stringify(settlement.name)}`, 'rename = "New name"']
      : ['name = "New town"', "add = true", `hex = "${cells.labels[cell]}"`];
    const text = ["[[place]]", `at = "${address}"`, "", "[[place.settlement]]", ...lines].join("\n");
    const purpose = settlement ? "Rename this settlement" : "Add a settlement here";
    return make(
      "details",
      {},
      make("summary", {}, `${purpose}, in the campaign file`),
      make("pre", {}, text),
    );
  }

  return {
    named,

    /** One line, for a pointer or a screen reader. */
    line(surface, cell) {
      const facts = [
        surface.terrain[cell].label,
        metres(surface.metres[cell]),
        celsius(surface.kelvin[cell]),
      ];
      return [cells.labels[cell], settlementAt(surface, cell)?.name, ...facts].filter(Boolean).join(" · ");
    },

    /** The contents of a cell's card. The place's dossier must be on the page. */
    card(surface, cell, address) {
      const close = make("button", { type: "button", "aria-label": "Close this hex" }, "×");
      close.onclick = () => {
        byId("picture").focus();
        state.go({ hex: null });
      };
      return [
        make("header", {}, make("h2", {}, `Hex ${cells.labels[cell]}`), close),
        Atlas.parts.items(items(surface, cell)),
        ...(byId("place-page").dataset.edition === "referee" ? [edit(surface, cell, address)] : []),
        ...encounters(surface, cell),
      ];
    },
  };
})();
