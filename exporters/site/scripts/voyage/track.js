// The crew's track from afar, and the button that finds the ship. Close up, the tiles have the track.
"use strict";

(() => {
  const { camera, chart, dom, hexes, layers, state, tiles, viewport } = Atlas;
  const STRIDE = 10; // pixels between arrowheads
  const BOW = 0.26; // parsecs to the right of the way, as on the overview
  const MOST_ARROWHEADS = 400; // on one jump, however far a slip in the log sends it
  const ARROWHEAD = new Path2D("M4 0L-3 3.8L-1.3 0L-3-3.8z");
  const SHIP = new Path2D("M0-6.5L4.8 5L0 2.4L-4.8 5z");
  const { pixelOf } = camera;

  function drawLeg(context, from, to, hidden) {
    const { voyage, secret, field } = chart.region.theme;
    const length = hexes.apart(from, to);
    const count = Math.min(MOST_ARROWHEADS, Math.round(length / STRIDE));
    const bow = BOW * camera.zoom;
    const heading = Math.atan2(to.y - from.y, to.x - from.x);
    Object.assign(context, { fillStyle: hidden ? field : voyage, strokeStyle: hidden ? secret : field });
    for (let step = 0.5; step < count; step++) {
      const along = step / count;
      context.save();
      context.translate(from.x, from.y);
      context.rotate(heading);
      context.translate(along * length, 4 * along * (1 - along) * bow);
      context.rotate(Math.atan2(4 * (1 - 2 * along) * bow, length));
      context.stroke(ARROWHEAD);
      context.fill(ARROWHEAD);
      context.restore();
    }
  }

  function drawShip(context, { x, y }) {
    context.save();
    context.translate(x, y);
    context.fillStyle = chart.region.theme.voyage;
    context.beginPath();
    context.arc(0, 0, 9.5, 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = chart.region.theme.field;
    context.fill(SHIP);
    context.restore();
  }

  viewport.overlays.push((context) => {
    if (camera.zoom >= tiles.NEAR || !layers.shows("voyage")) return;
    const { stops, ship } = chart.region.voyage;
    context.lineWidth = 2;
    stops.slice(1).forEach((stop, index) => {
      drawLeg(context, pixelOf(stops[index]), pixelOf(stop), stop.hidden || stops[index].hidden);
    });
    if (ship) drawShip(context, pixelOf(ship));
  });

  dom.byId("find-ship")?.addEventListener("click", () => {
    state.go({ world: hexes.address(chart.region.voyage.ship), tab: null, view: null });
  });
})();
