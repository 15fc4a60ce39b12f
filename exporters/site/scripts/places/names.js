// The names of places, and the names on their maps, for the star map's search.
"use strict";

Atlas.placeNames = (() => {
  const { camera, chart, dom, hexes, store } = Atlas;
  const MOST_SECTORS = 4; // the nearest to the middle of the view, since each has a megabyte of names
  const SHORTEST = 3; // letters of a query, since a sector has thousands of these names

  async function inSector(sector, query) {
    const names = await store.load(`${sector.folder}places/names.js`).catch(() => null);
    if (!names) return []; // the store has said so, and worlds can still be found
    sector.foldedNames ??= names.map(([name]) => dom.folded(name));
    return names
      .filter((_, index) => sector.foldedNames[index].includes(query))
      .map(([name, kind, at, hex]) => {
        const world = sector.mapData.worlds.find((each) => at.startsWith(each.hex));
        return {
          name,
          detail: `${world.hidden ? "Hidden · " : ""}${kind[0].toUpperCase()}${kind.slice(1).replaceAll("-", " ")} · ${world.title} · ${at}`,
          page: `${sector.folder}place.html#at=${at}${hex && `&show=map&hex=${hex}`}`,
        };
      });
  }

  return {
    /** The options whose names hold a folded query. Every sector's worlds must be loaded. */
    async options(query) {
      if (query.length < SHORTEST) return [];
      const away = ({ span }) => Math.min(...span.map((each) => hexes.apart(hexes.centre(each), camera)));
      const sectors = [...chart.sectors.values()].sort((one, other) => away(one) - away(other));
      return (
        await Promise.all(sectors.slice(0, MOST_SECTORS).map((sector) => inSector(sector, query)))
      ).flat();
    },
  };
})();
