// What is marked over the map: matches, a jump range, a route and the chosen world.
"use strict";

Atlas.highlights = (() => {
  const { camera, chart, hexes, layers, lettering, paths, tiles } = Atlas;
  const { pixelOf } = camera;
  const { addCircle } = paths;

  /** The hexes of some worlds, or from afar a ring round each. */
  function outlines(positions, least) {
    if (camera.zoom >= 16) return paths.ofHexes(positions);
    const radius = Math.max(least, camera.zoom * 0.36);
    return positions
      .filter(camera.seesHex)
      .reduce((path, each) => addCircle(path, pixelOf(each), radius), new Path2D());
  }

  function stroke(context, path, width, casing = 0) {
    for (const [colour, wide] of [
      ["field", casing && width + casing],
      ["accent", width],
    ]) {
      context.strokeStyle = chart.region.theme[colour];
      context.lineWidth = wide;
      if (wide) context.stroke(path);
    }
  }

  /** Dims all but the inside of `path`. */
  function spotlight(context, path, dimming) {
    context.save();
    context.fillStyle = chart.region.theme.paper;
    context.globalAlpha = dimming;
    context.fillRect(0, 0, camera.width, camera.height);
    context.globalAlpha = 1;
    context.globalCompositeOperation = "destination-out";
    context.fill(path);
    context.restore();
  }

  function drawMatches(context, worlds) {
    const path = outlines(worlds, 1.6);
    spotlight(context, path, 0.62);
    context.fillStyle = chart.region.theme.accent;
    context.globalAlpha = camera.zoom < 8 ? 1 : camera.zoom < tiles.NEAR ? 0.2 : 0.05;
    context.fill(path);
    context.globalAlpha = 1;
    if (camera.zoom >= 8) stroke(context, path, camera.zoom < tiles.NEAR ? 1.2 : 1.8);
  }

  function drawRange(context, world, range, dim) {
    const positions = [world, ...hexes.within(world, range)];
    if (dim) spotlight(context, paths.ofHexes(positions), 0.5);
    const edge = new Path2D();
    for (const position of positions.filter(({ parsecs }) => parsecs === range)) {
      for (const { from, to, beyond } of hexes.sides(position)) {
        if (hexes.distance(beyond, world) <= range) continue;
        const [start, end] = [from, to].map(camera.toScreen);
        edge.moveTo(start.x, start.y);
        edge.lineTo(end.x, end.y);
      }
    }
    stroke(context, edge, 2);
  }

  function drawRoute(context, stops) {
    const near = camera.zoom >= tiles.NEAR;
    // Close up, the line stops short of each world, so that its symbols and name can still be read.
    const radius = near ? camera.zoom * 0.44 : Math.min(9, Math.max(3, camera.zoom * 0.4));
    const pixels = stops.map(pixelOf);
    const rings = pixels.reduce((all, pixel) => addCircle(all, pixel, radius), new Path2D());
    if (highlights.joined && !highlights.matches && !highlights.range) spotlight(context, rings, 0.45);
    const path = new Path2D();
    pixels.forEach((to, index) => {
      const from = pixels[index - 1];
      const share = from && radius / hexes.apart(from, to);
      if (highlights.joined && share < 0.5) {
        path.moveTo(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
        path.lineTo(to.x - (to.x - from.x) * share, to.y - (to.y - from.y) * share);
      }
    });
    stroke(context, path, near ? 4 : 3, 3);
    stroke(context, rings, 2, 2);
  }

  function drawName(context, world) {
    const { x, y } = pixelOf(world);
    const top = y - Math.max(8, camera.zoom / 2) - 25;
    lettering.setBadgeType(context, 12);
    const width = Math.min(240, context.measureText(world.title).width);
    context.fillStyle = chart.region.theme.accent;
    context.beginPath();
    context.roundRect(x - width / 2 - 7, top, width + 14, 20, 5);
    context.fill();
    context.fillStyle = chart.region.theme.paper;
    context.fillText(world.title, x, top + 11, width);
  }

  const highlights = {
    matches: null, // worlds, or null while no filter is on
    world: null,
    range: null,
    route: [], // its stops
    joined: false, // or else they are only its ends, with no way between
    hovered: null,

    /** From afar, the worlds whose names are written over the highlights, in place of all other lettering. */
    pickedOut() {
      if (camera.zoom >= tiles.NEAR) return null;
      return highlights.matches ?? (highlights.joined ? highlights.route.slice(1, -1) : null);
    },

    draw(context) {
      if (highlights.matches) drawMatches(context, highlights.matches);
      if (highlights.world && highlights.range)
        drawRange(context, highlights.world, highlights.range, !highlights.matches);
      drawRoute(context, highlights.route);
      if (highlights.pickedOut() && layers.shows("names")) lettering.pickOut(context, highlights.pickedOut());
      const ends = [highlights.route[0], highlights.route.at(-1)].filter(Boolean);
      if (camera.zoom < tiles.NEAR) for (const end of ends) drawName(context, end);
      for (const world of new Set([highlights.world, highlights.hovered].filter(Boolean))) {
        stroke(context, outlines([world], 6), world === highlights.world ? 3 : 1.5, 2);
        if (camera.zoom < tiles.NEAR) drawName(context, world);
      }
    },
  };
  return highlights;
})();
