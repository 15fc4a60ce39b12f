// Drawing the map with the detail that suits its zoom, and loading what that needs.
"use strict";

Atlas.viewport = (() => {
  const { camera, chart, ground, hexes, layers, lettering, highlights, state, tiles } = Atlas;
  const { byId, make } = Atlas.dom;
  const MOST_DETAILED = 16; // with more sectors than this in view, only their territories are drawn
  const wanted = new WeakMap(); // for each sector, the names of the loads that have started
  const overlays = []; // functions that each draw on the top canvas
  let frame = 0;

  /** Starts a load only once, however many frames ask for it. */
  function want(sector, name, load) {
    const started = wanted.get(sector) ?? [];
    if (started.includes(name)) return;
    wanted.set(sector, [...started, name]);
    load().then(redraw);
  }

  function loadFor(sectors, near) {
    for (const sector of sectors) {
      if (!sector.mapData) want(sector, "worlds", () => chart.load(sector));
      if (!near || sector.tiles) continue;
      want(sector, "tiles", async () => {
        sector.tiles = await chart.tilesOf(sector);
      });
    }
  }

  function draw() {
    frame = 0;
    if (!camera.scale) return;
    const sectors = chart.sectorsIn(camera.box);
    const [detailed, near] = [sectors.length <= MOST_DETAILED, camera.zoom >= tiles.NEAR];
    if (detailed) loadFor(sectors, near);
    const [under, over] = ["ground", "highlights"].map((id) => camera.clearedContext(byId(id)));
    const isPast = Atlas.slider?.draw(under, sectors, layers.shows, detailed);
    const tiled = near && !isPast && sectors.every((sector) => sector.tiles);
    tiles.show(tiled ? sectors : []);
    if (tiled) {
      ground.underlay(under, sectors);
      if (layers.shows("subsector-grid")) ground.ruleSubsectors(over, sectors);
    } else if (!isPast) {
      ground.draw(under, sectors, layers.shows, detailed);
      if (!highlights.pickedOut()) lettering.draw(under, sectors, layers.shows);
    }
    for (const overlay of isPast ? [] : overlays) overlay(over);
    highlights.draw(over);
  }

  function redraw() {
    if (!frame) frame = requestAnimationFrame(draw);
  }

  /** The way back out: the region, then the sector and the subsector in the middle of the view. */
  function showWhereabouts() {
    const middle = hexes.positionAt(camera);
    const areas = [
      chart.sectors.size > 1 && { name: chart.region.name, id: null },
      (chart.sectors.size === 1 || camera.zoom >= 12) && chart.sectorAt(middle),
      camera.zoom >= tiles.NEAR && chart.subsectorAt(middle),
    ].filter(Boolean);
    const leave = { world: null, range: null, finding: null, tab: null };
    const links = areas.map(({ id, name }) => state.link(make("a", {}, name), { area: id, ...leave }));
    const hrefs = (all) => [...all].map((link) => link.href).join();
    const holder = byId("whereabouts");
    if (hrefs(links) === hrefs(holder.children)) return;
    if (holder.contains(document.activeElement)) byId("map").focus();
    holder.replaceChildren(...links);
  }

  return {
    redraw,
    overlays,

    start() {
      chart.onLoad = camera.onMove = redraw;
      camera.onSettle = () => {
        state.amend({ view: camera.describe() });
        showWhereabouts();
        redraw();
      };
      new ResizeObserver(() => {
        camera.measure();
        draw();
      }).observe(byId("map"));
      // A canvas does not redraw itself when its font arrives.
      for (const face of document.fonts) face.load().then(redraw, redraw);
    },
  };
})();
