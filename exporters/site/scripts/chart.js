// The region: its sectors and polities at once, and each sector's worlds when they are first wanted.
"use strict";

Atlas.chart = (() => {
  const { dom, hexes, store } = Atlas;
  const shared = dom.byId("explorer").dataset.shared;
  const sectors = new Map();
  const worlds = new Map();
  const { keyOf } = hexes;

  function addSector(sector) {
    const id = sector.at.join(",");
    const subsectors = Object.entries(sector.subsectors).map(([letter, name]) => {
      const span = hexes.subsectorSpan(sector.at, letter);
      return { id: `${id}:${letter}`, letter, name, span, box: hexes.boxOf(span) };
    });
    const span = subsectors.flatMap((subsector) => subsector.span);
    const origin = hexes.centre(hexes.subsectorSpan(sector.at, "A")[0]);
    sectors.set(id, { ...sector, id, subsectors, span, origin, box: hexes.boxOf(span) });
    return sectors.get(id);
  }

  function addWorlds(sector, mapData) {
    for (const world of mapData.worlds) {
      Object.assign(world, { sector, hex: hexes.label(world), address: hexes.address(world) });
      world.title = world.name ?? world.hex;
      world.point = hexes.centre(world);
      worlds.set(keyOf(world), world);
    }
    sector.mapData = mapData;
    chart.onLoad();
  }

  const chart = {
    sectors,
    region: null,
    version: 0, // goes up when a sector is replaced, so that what was worked out from it is not kept
    isEndless: false, // whether the map may be panned past the chart
    onLoad() {},

    async open() {
      chart.region = await store.load(`${shared}region.js`);
      chart.region.sectors.forEach(addSector);
      chart.box = hexes.boxOf([...sectors.values()].flatMap((sector) => sector.span));
    },

    /** Adds a sector, in place of any at its position. Without `mapData`, that loads when it is wanted. */
    put(summary, mapData) {
      chart.dropWorlds(sectors.get(summary.at.join(",")));
      const sector = addSector(summary);
      if (mapData) addWorlds(sector, mapData);
      return sector;
    },

    dropWorlds(sector) {
      for (const world of sector?.mapData?.worlds ?? []) worlds.delete(keyOf(world));
      chart.version++;
    },

    async load(sector) {
      const mapData = await store.load(`${sector.folder}map-data.js`);
      if (!sector.mapData) addWorlds(sector, mapData);
    },

    /** Every world of the region. */
    async everyWorld() {
      await Promise.all([...sectors.values()].map(chart.load));
      return [...sectors.values()].flatMap((sector) => sector.mapData.worlds);
    },

    /** The sectors within `radius` of a hex whose worlds are not here yet. */
    missingNear({ x, y }, radius) {
      const corners = [-radius, radius].flatMap((dx) =>
        [-radius, radius].map((dy) => ({ x: x + dx, y: y + dy })),
      );
      return corners.map(chart.sectorAt).filter((sector) => sector && !sector.mapData);
    },

    loadNear: (position, radius) => Promise.all(chart.missingNear(position, radius).map(chart.load)),

    /** The world at an address, if there is one on the chart. */
    async find(address) {
      const position = hexes.parse(address);
      if (!position) return undefined;
      await chart.loadNear(position, 0);
      return chart.worldAt(position);
    },

    /** Among the sectors that are loaded. */
    worldAt: (position) => worlds.get(keyOf(position)),
    sectorAt: (position) => sectors.get(hexes.sectorOf(position)),
    subsectorAt: (position) =>
      chart.sectorAt(position)?.subsectors.find(({ letter }) => letter === hexes.letterOf(position)),
    sectorsIn: (box) => [...sectors.values()].filter((sector) => hexes.meet(sector.box, box)),

    /** The sector `0,0` or the subsector `0,0:C`. */
    area(id) {
      const sector = sectors.get(id.split(":")[0]);
      return id.includes(":") ? sector?.subsectors.find((subsector) => subsector.id === id) : sector;
    },

    /** The nearest world to a point, if one is within `reach` of the maps' units. */
    nearest(point, reach) {
      const position = hexes.positionAt(point);
      const around = hexes.within(position, Math.min(12, Math.ceil(reach / hexes.COLUMN)));
      const away = (world) => hexes.apart(world.point, point);
      const near = around.map(chart.worldAt).filter((world) => world && away(world) <= reach);
      return chart.worldAt(position) ?? near.sort((one, other) => away(one) - away(other))[0];
    },

    /** A world's hex, with its sector if there could be any doubt. */
    hexOf: (world) => (sectors.size > 1 ? world.address : world.hex),
    dossiersOf: (world) => store.load(`${world.sector.folder}${hexes.letterOf(world)}.js`),
    tilesOf: (sector) => store.load(`${sector.folder}tiles.js`),
    findings: () => store.load(`${shared}findings.js`),
  };
  return chart;
})();
