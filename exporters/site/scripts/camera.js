// Which part of the chart is in view. `scale` is in pixels to one of the maps' units.
"use strict";

Atlas.camera = (() => {
  const { chart, dom, hexes } = Atlas;
  const map = dom.byId("map");
  const CLOSEST = 3.2;
  const LEAST_ROOM = 180; // pixels of height to fit things to, even while the panel leaves the map fewer
  const FLIGHT_MS = 380;
  const SETTLE_MS = 160;
  const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
  let flight = 0;
  let settling = 0;

  function fitting(box) {
    // On a phone the search covers the top of the map.
    const covered = Math.max(
      0,
      dom.byId("search").getBoundingClientRect().bottom - map.getBoundingClientRect().top,
    );
    const across = (camera.width - 16) / (box.right - box.left);
    const down = Math.max(LEAST_ROOM, camera.height - covered - 16) / (box.bottom - box.top);
    const scale = Math.max(1e-6, Math.min(across, down));
    return { x: (box.left + box.right) / 2, y: (box.top + box.bottom - covered / scale) / 2, scale };
  }

  const allowed = (scale) => clamp(scale, Math.min(0.12, fitting(chart.box).scale * 0.7), CLOSEST);

  function moveTo({ x, y, scale }) {
    camera.scale = allowed(scale);
    camera.x = chart.isEndless ? x : clamp(x, chart.box.left, chart.box.right);
    camera.y = chart.isEndless ? y : clamp(y, chart.box.top, chart.box.bottom);
    camera.moving = true;
    clearTimeout(settling);
    settling = setTimeout(() => {
      camera.moving = false;
      camera.onSettle();
    }, SETTLE_MS);
    camera.onMove();
  }

  const camera = {
    ...{ x: 0, y: 0, scale: 0, width: 0, height: 0, moving: false, fitting },
    onMove() {},
    onSettle() {},

    /** Pixels to a parsec, which decides how much detail is drawn. */
    get zoom() {
      return camera.scale * hexes.PARSEC;
    },

    get box() {
      const first = camera.toChart({ x: 0, y: 0 });
      const last = camera.toChart({ x: camera.width, y: camera.height });
      return { left: first.x, top: first.y, right: last.x, bottom: last.y };
    },

    toScreen: ({ x, y }) => ({
      x: (x - camera.x) * camera.scale + camera.width / 2,
      y: (y - camera.y) * camera.scale + camera.height / 2,
    }),

    toChart: ({ x, y }) => ({
      x: (x - camera.width / 2) / camera.scale + camera.x,
      y: (y - camera.height / 2) / camera.scale + camera.y,
    }),

    sees: ({ x, y }, margin = 0) =>
      x >= -margin && y >= -margin && x <= camera.width + margin && y <= camera.height + margin,

    pixelOf: (position) => camera.toScreen(hexes.centre(position)),

    /** Whether any of a hex may be on the map. */
    seesHex: (position) => camera.sees(camera.pixelOf(position), camera.zoom),

    /** Whether a point of the chart would be on the map in another view. */
    wouldSee: ({ x, y, scale }, point) =>
      Math.abs(point.x - x) * scale < camera.width / 2 && Math.abs(point.y - y) * scale < camera.height / 2,

    measure() {
      ({ width: camera.width, height: camera.height } = map.getBoundingClientRect());
    },

    /** A canvas's context, cleared and sized to the map, to draw on in pixels. */
    clearedContext(canvas) {
      canvas.width = Math.round(camera.width * devicePixelRatio);
      canvas.height = Math.round(camera.height * devicePixelRatio);
      const context = canvas.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      context.lineCap = context.lineJoin = "round";
      return context;
    },

    /** Until `restore`, the context draws in the maps' units, with `origin` as 0,0. */
    drawFrom(context, origin) {
      const corner = camera.toScreen(origin);
      context.save();
      context.translate(corner.x, corner.y);
      context.scale(camera.scale, camera.scale);
    },

    stop() {
      cancelAnimationFrame(flight);
      clearTimeout(settling);
    },

    /** Zooms by `factor`, and brings what is at the pixel `from` to the pixel `to`. */
    drag(from, to, factor = 1) {
      camera.stop();
      const held = camera.toChart(from);
      const scale = allowed(camera.scale * factor);
      const [x, y] = [
        held.x - (to.x - camera.width / 2) / scale,
        held.y - (to.y - camera.height / 2) / scale,
      ];
      moveTo({ x, y, scale });
    },

    flyTo({ x = camera.x, y = camera.y, scale = camera.scale }) {
      camera.stop();
      if (dom.stillness.matches || !camera.scale) return moveTo({ x, y, scale });
      const start = { x: camera.x, y: camera.y, scale: camera.scale, time: performance.now() };
      const step = () => {
        const share = Math.min(1, (performance.now() - start.time) / FLIGHT_MS);
        const eased = 1 - (1 - share) ** 3;
        const between = (from, to) => from + (to - from) * eased;
        // The width of the view changes in step with its middle, so the goal never swings out of sight.
        moveTo({
          x: between(start.x, x),
          y: between(start.y, y),
          scale: 1 / between(1 / start.scale, 1 / scale),
        });
        if (share < 1) flight = requestAnimationFrame(step);
      };
      step();
    },

    /** For the address: the middle in parsecs, then the zoom. */
    describe() {
      const [x, y] = [camera.x, camera.y].map((units) => Number((units / hexes.PARSEC).toFixed(2)));
      return [x, y, Number(camera.zoom.toPrecision(4))].join(",");
    },

    parse(text) {
      const [x, y, zoom] = text.split(",").map(Number);
      if (![x, y, zoom].every(Number.isFinite) || zoom <= 0) return null;
      return { x: x * hexes.PARSEC, y: y * hexes.PARSEC, scale: zoom / hexes.PARSEC };
    },
  };
  return camera;
})();
