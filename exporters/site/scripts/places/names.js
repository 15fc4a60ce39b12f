// The names of places, and the names on their maps, for the star map's search.
"use strict";

Atlas.placeNames = (() => {
  const { dom, store } = Atlas;
  const SHORTEST = 3; // letters of a query, since a sector has thousands of these names

  async function inSector(sector, query) {
    const names = await store.load(`${sector.folder}places/names.js`);
    sector.foldedNames ??= names.map(([name]) => dom.folded(name));
    return names
      .filter((_, index) => sector.foldedNames[index].includes(query))
      .map(([name, kind, at, hex]) => {
        const world = sector.mapData.worlds.find((each) => at.startsWith(each.hex));
        return {
          name,
          detail: `${kind[0].toUpperCase()}${kind.slice(1).replaceAll("-", " ")} · ${world.title} · ${at}`,
          page: `${sector.folder}place.html#at=${at}${hex && `&show=map&hex=${hex}`}`,
        };
      });
  }

  return {
    /** The options whose names hold a folded query. Every sector's worlds must be loaded. */
    async options(query) {
      const sectors = query.length < SHORTEST ? [] : [...Atlas.chart.sectors.values()];
      return (await Promise.all(sectors.map((sector) => inSector(sector, query)))).flat();
    },
  };
})();
