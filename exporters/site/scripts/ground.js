// The map from afar, on a canvas: territories, then routes and worlds, then the grid as it nears.
"use strict";

Atlas.ground = (() => {
  const { camera, chart, dom, hexes, paths } = Atlas;
  // In pixels to a parsec.
  const SMOOTH_BORDERS = 9;
  const HEX_GRID = 26;
  const TRAVEL_ZONES = 26;
  const MOST_SHAPES = 20000;
  const shapes = new Map();

  function shape(steps) {
    if (shapes.size > MOST_SHAPES) shapes.clear();
    if (!shapes.has(steps)) shapes.set(steps, new Path2D(steps));
    return shapes.get(steps);
  }

  /** One subsector's shape, repeated for each charted subsector of a sector. */
  function tiled(sector, steps) {
    const path = new Path2D();
    for (const { span } of sector.subsectors) {
      const { x, y } = hexes.centre(span[0]);
      path.addPath(shape(steps), new DOMMatrix().translate(x - sector.origin.x, y - sector.origin.y));
    }
    return path;
  }

  /** From afar a subsector is a rectangle, which is far quicker to draw and to clip to. */
  function edgeOf(sector) {
    const block = `M${-hexes.COLUMN / 2} -25h${8 * hexes.COLUMN}v1000h${-8 * hexes.COLUMN}z`;
    sector.edges ??= [block, chart.region.subsectorEdge].map((steps) => tiled(sector, steps));
    return sector.edges[Number(camera.zoom >= HEX_GRID)];
  }

  function stroke(context, path, colour, pixels, dash = []) {
    context.strokeStyle = colour;
    context.lineWidth = pixels / camera.scale;
    context.setLineDash(dash.map((length) => length / camera.scale));
    context.stroke(path);
  }

  function drawRegions(context, sector) {
    for (const [colour, steps] of sector.mapData.regions) {
      context.fillStyle = colour;
      context.globalAlpha = chart.region.theme.area_tint;
      context.fill(shape(steps));
      context.globalAlpha = 1;
      stroke(context, shape(steps), colour, 1, [1, 3]);
    }
  }

  function drawBorders(context, sector) {
    const { theme, polities } = chart.region;
    const smooth = camera.zoom >= SMOOTH_BORDERS && sector.mapData;
    const borders = smooth
      ? smooth.borders
      : sector.borders.filter(([, , hidden]) => !hidden).map(([id, steps]) => [polities[id].colour, steps]);
    for (const [colour, steps] of borders) {
      context.fillStyle = colour;
      context.globalAlpha = theme.polity_tint + theme.polity_band * (smooth ? 0.35 : 0.7);
      context.fill(shape(steps));
      context.globalAlpha = Math.min(1, 0.3 + camera.zoom / 12);
      stroke(context, shape(steps), colour, smooth ? 1.3 : 0.8);
    }
    context.globalAlpha = 1;
  }

  function drawContested(context, sector) {
    context.globalAlpha = 0.32;
    for (const [colour, steps] of Object.entries(sector.mapData?.contested ?? {})) {
      context.fillStyle = colour;
      context.fill(shape(steps));
    }
    context.globalAlpha = 1;
  }

  /** Hatched and dashed, or from afar only dashed. */
  function drawHiddenBorders(context, sector) {
    const { polities } = chart.region;
    const borders =
      camera.zoom >= SMOOTH_BORDERS && sector.mapData
        ? sector.mapData.hiddenBorders
        : sector.borders
            .filter(([, , hidden]) => hidden)
            .map(([id, steps]) => [polities[id].colour, steps, ""]);
    for (const [colour, outline, hatching] of borders) {
      context.globalAlpha = 0.45;
      stroke(context, shape(hatching), colour, 0.8);
      context.globalAlpha = 1;
      stroke(context, shape(outline), colour, 1.3, [5, 4]);
    }
  }

  /** Short bars across a line, as the maps mark what the players cannot see. Sizes are in pixels. */
  function bars(context, path, length, pitch, scale = 1) {
    context.save();
    context.lineCap = "butt";
    context.strokeStyle = chart.region.theme.secret;
    context.lineWidth = length / scale;
    context.setLineDash([1.2 / scale, (pitch - 1.2) / scale]);
    context.stroke(path);
    context.restore();
  }

  function markHiddenWorlds(context, worlds, shows) {
    const path = new Path2D();
    for (const world of worlds) {
      if (world.hidden && shows("hidden-systems")) paths.addHex(path, world);
      if (world.secretCapital && chart.region.view !== "stars" && shows("worlds")) {
        paths.addCircle(path, camera.toScreen(world.point), camera.zoom * 0.11 + 3);
      }
    }
    bars(context, path, 3, 3);
  }

  function drawRoutes(context, sector) {
    const weight = Math.sqrt(camera.scale) * 1.05;
    for (const [colour, width, dash, steps] of sector.mapData.routes) {
      const dashes = camera.zoom < SMOOTH_BORDERS ? [] : (dash ?? []).map((length) => length * weight * 1.3);
      stroke(context, shape(steps), colour, width * weight, dashes);
    }
  }

  function drawSector(context, sector, shows, detailed) {
    const { theme, view, subsectorGrid } = chart.region;
    const edge = edgeOf(sector);
    camera.drawFrom(context, sector.origin);
    context.fillStyle = theme.field;
    context.fill(edge);
    if (shows("grid") && camera.zoom >= HEX_GRID) {
      sector.grid ??= tiled(sector, subsectorGrid);
      stroke(context, sector.grid, theme.grid, 0.6);
    }
    if (shows("subsector-grid") && camera.zoom >= 4) {
      stroke(context, edge, camera.zoom >= HEX_GRID ? theme.rule : theme.grid, 1);
    }
    if (camera.zoom < HEX_GRID) {
      const frame = `M${-hexes.COLUMN / 2} -25h${32 * hexes.COLUMN}v4000h${-32 * hexes.COLUMN}z`;
      if (sector.subsectors.length === hexes.LETTERS.length) stroke(context, shape(frame), theme.rule, 1);
    }
    if (view !== "stars") {
      context.clip(edge);
      if (shows("borders") && sector.mapData) drawRegions(context, sector);
      if (shows("borders")) drawBorders(context, sector);
      if (shows("contested") && detailed) drawContested(context, sector);
      if (shows("hidden-borders")) drawHiddenBorders(context, sector);
      if (shows("hidden-routes") && detailed && sector.mapData) {
        bars(context, shape(sector.mapData.hiddenRoutes), 7, 5, camera.scale);
      }
      if (shows("routes") && detailed && sector.mapData) drawRoutes(context, sector);
    }
    context.restore();
  }

  function drawWorlds(context, worlds, shows) {
    const { theme, view } = chart.region;
    const radius = Math.max(0.7, camera.zoom * (view === "stars" ? 0.15 : 0.11));
    const plain = camera.zoom < 12;
    const byPaint = new Map();
    // One path for each way of painting is far quicker than one for each world.
    const add = (paint, colour, pixel, size) => {
      const key = `${paint} ${colour}`;
      byPaint.set(key, paths.addCircle(byPaint.get(key) ?? new Path2D(), pixel, size));
    };
    for (const world of worlds) {
      const pixel = camera.toScreen(world.point);
      if (!camera.sees(pixel, 20)) continue;
      if (shows(view === "stars" ? "stars" : "worlds")) {
        const colour = view === "stars" ? theme.stars[world.star ?? "unknown"] : !plain && theme[world.disc];
        add("fill", colour || theme.soft, pixel, colour || plain ? radius : radius * 0.65);
        if (colour && theme.outline) add("stroke", theme.outline, pixel, radius);
        if (world.capital && view !== "stars") add("stroke", theme.accent, pixel, radius + 2.5);
      }
      if (view !== "stars" && camera.zoom >= TRAVEL_ZONES && shows("zones") && theme[world.zone]) {
        add("stroke", theme[world.zone], pixel, radius + 4.5);
      }
    }
    for (const [key, path] of [...byPaint].sort(([one], [other]) => dom.compareText(one, other))) {
      const [paint, colour] = key.split(" ");
      context.fillStyle = context.strokeStyle = colour;
      context.lineWidth = colour === theme.outline ? 0.7 : 1.1;
      context.globalAlpha = plain && colour === theme.soft ? 0.6 : 1;
      context[paint](path);
    }
    context.globalAlpha = 1;
  }

  return {
    /** Worlds and routes are left out unless `detailed`, so that a sector looks like those round it. */
    draw(context, sectors, shows, detailed) {
      for (const sector of sectors) drawSector(context, sector, shows, detailed);
      if (!detailed) return;
      const worlds = sectors.flatMap((sector) => sector.mapData?.worlds ?? []);
      markHiddenWorlds(context, worlds, shows);
      drawWorlds(context, worlds, shows);
    },

    /** Under the tiles, so that no hairline of the page shows where two of them meet. */
    underlay(context, sectors) {
      for (const sector of sectors) drawSector(context, sector, () => false, false);
    },

    /** Over the tiles, which have no edges of their own. */
    ruleSubsectors(context, sectors) {
      for (const sector of sectors) {
        camera.drawFrom(context, sector.origin);
        stroke(context, edgeOf(sector), chart.region.theme.rule, 1.2);
        context.restore();
      }
    },
  };
})();
