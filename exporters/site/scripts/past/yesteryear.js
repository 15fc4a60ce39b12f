// The map as it was. It has no routes, zones or bases, since those are today's.
"use strict";

Atlas.yesteryear = (() => {
  const { camera, chart, ground, hexes, lettering, paths, records } = Atlas;
  const NEW_COLONY = 60; // years for which its line to its mother world shows
  const FRESH_EVENT = 8; // and for which an event's ring does
  const INSET = 0.94;
  const { keyOf } = hexes;
  let last = {};

  /** Each polity with its hexes, their shape and their border, in the maps' units. */
  function territories(held) {
    const holders = new Map(held.map((hex) => [keyOf(hex), hex.polity.id]));
    const found = new Map();
    for (const hex of held) {
      const { id } = hex.polity;
      if (!found.has(id)) found.set(id, { ...hex.polity, held: [], area: new Path2D(), edge: new Path2D() });
      const territory = found.get(id);
      territory.held.push(hex);
      addHex(territory, hex, (beside) => holders.get(keyOf(beside)) !== id && chart.subsectorAt(beside));
    }
    return [...found.values()].map((each) => ({
      ...each,
      hexes: each.held.length,
      middle: middleOf(each.held),
    }));
  }

  function addHex({ area, edge }, hex, isForeign) {
    const [middle, sides] = [hexes.centre(hex), hexes.sides(hex)];
    area.moveTo(sides[0].from.x, sides[0].from.y);
    for (const { from, to, beyond } of sides) {
      area.lineTo(to.x, to.y);
      if (!isForeign(beyond)) continue;
      // A little inside its own hex, so that both neighbours' borders show.
      const [dx, dy] = ["x", "y"].map((axis) => (middle[axis] - (from[axis] + to[axis]) / 2) * (1 - INSET));
      edge.moveTo(from.x + dx, from.y + dy);
      edge.lineTo(to.x + dx, to.y + dy);
    }
  }

  function middleOf(held) {
    const mean = (axis) => held.reduce((sum, hex) => sum + hex[axis], 0) / held.length;
    const centre = { x: mean("x"), y: mean("y") };
    const { x, y } = held.reduce((best, hex) =>
      hexes.apart(hex, centre) < hexes.apart(best, centre) ? hex : best,
    );
    return [x, y];
  }

  function drawTerritories(context, polities) {
    const { theme } = chart.region;
    camera.drawFrom(context, { x: 0, y: 0 });
    context.lineWidth = Math.max(0.8 / camera.scale, 4.5);
    for (const { colour, area, edge } of polities) {
      context.fillStyle = context.strokeStyle = colour;
      context.globalAlpha = theme.polity_tint + theme.polity_band * 0.7;
      context.fill(area);
      context.globalAlpha = 1;
      context.stroke(edge);
    }
    context.restore();
  }

  function circle(context, point, radius, paint, colour) {
    context.fillStyle = context.strokeStyle = colour;
    context[paint](paths.addCircle(new Path2D(), camera.toScreen(point), radius));
  }

  function drawColonies(context, worlds) {
    context.strokeStyle = chart.region.theme.communication;
    context.lineWidth = 1.4;
    for (const { peopled, mother, age, point } of worlds) {
      if (!peopled || !mother || age >= NEW_COLONY) continue;
      const [from, to] = [hexes.centre(mother), point].map(camera.toScreen);
      context.globalAlpha = 1 - age / NEW_COLONY;
      context.beginPath();
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  function drawWorlds(context, worlds, radius) {
    const { theme } = chart.region;
    context.lineWidth = 1;
    for (const { peopled, point, capital } of worlds) {
      if (peopled) circle(context, point, radius, "fill", theme.ink);
      else circle(context, point, radius * 0.7, "stroke", theme.rule);
      if (capital) circle(context, point, radius + 2.5, "stroke", theme.accent);
    }
  }

  function drawEvents(context, events, ago, radius) {
    const { theme } = chart.region;
    for (const { position, isTurningPoint, ago: year } of events) {
      const share = (year - ago) / FRESH_EVENT;
      if (!position || share < 0 || share >= 1 || !chart.subsectorAt(hexes.fromPair(position))) continue;
      context.globalAlpha = 1 - share;
      context.lineWidth = isTurningPoint ? 2.5 : 1.2;
      const size = radius + 4 + share * (isTurningPoint ? 16 : 6);
      circle(
        context,
        hexes.centre(hexes.fromPair(position)),
        size,
        "stroke",
        isTurningPoint ? theme.red : theme.soft,
      );
    }
    context.globalAlpha = 1;
  }

  return {
    draw(context, sectors, shows, detailed, ago, events) {
      const asked = [ago, ...sectors.map((sector) => `${sector.id} ${Boolean(sector.past)}`)].join();
      if (asked !== last.asked) last = { asked, polities: territories(records.heldHexes(sectors, ago)) };
      const polities = shows("borders") ? last.polities : [];
      ground.draw(context, sectors, (layer) => layer.endsWith("grid") && shows(layer), false);
      drawTerritories(context, polities);
      const worlds = detailed ? records.worlds(sectors, ago) : [];
      const seen = worlds.filter((world) => camera.sees(camera.toScreen(world.point), 2 * camera.zoom));
      const radius = Math.min(9, Math.max(1, camera.zoom * 0.11));
      drawColonies(context, seen);
      drawWorlds(context, seen, radius);
      drawEvents(context, events, ago, radius);
      const named = seen.filter((world) => world.peopled);
      lettering.drawOnly(context, shows("names") ? named : [], shows("captions") ? polities : []);
    },
  };
})();
