// What is drawn over the ground: rivers, settlements, names and the chosen hex.
"use strict";

Atlas.marks = (() => {
  const { cells, dom, hexes, painter } = Atlas;
  const [INK, WATER_INK, HALO, ACCENT] = ["#fff", "#cfe9ff", "rgb(8 12 20 / 78%)", "#ffd75e"];
  const SYMBOLS = {
    Capital: { colour: ACCENT, steps: "M0-7L2-2.4L6.8-2L3.1 1.2L4.2 6L0 3.4L-4.2 6L-3.1 1.2L-6.8-2L-2-2.4Z" },
    Port: { colour: "#ff7a66", steps: "M0-6L5.5 4.5H-5.5Z" },
    "City or town": { colour: INK, steps: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" },
    "Other site": { colour: "#c9d2dc", steps: "M-3-3H3V3H-3Z" },
  };
  const SYMBOL_OF = {
    capital: "Capital",
    starport: "Port",
    spaceport: "Port",
    city: "City or town",
    town: "City or town",
  };
  const symbolName = ({ kind }) => SYMBOL_OF[kind] ?? "Other site";
  const boxAt = (x, y, across, down) => ({
    left: x - across,
    right: x + across,
    top: y - down,
    bottom: y + down,
  });

  function rivers(pen, { rivers: flows, sea, riverColour }, project, lens) {
    const { directions, plus } = cells;
    const onward = new Map(flows.map(([source, target]) => [source, target]));
    const fed = new Set(onward.values());
    const midway = (one, other) => cells.unit(plus(directions[one], directions[other]));
    pen.lineCap = "round";
    for (const [source, target, size, isDry] of flows) {
      // Each stretch bends round its target, from one edge of that hex to the next.
      const [start, bend] = [midway(source, target), directions[target]];
      const end = onward.has(target) ? midway(target, onward.get(target)) : sea[target] ? start : bend;
      const points = [
        fed.has(source) ? start : directions[source],
        start,
        sea[target] ? start : bend,
        end,
      ].map(project);
      if (points.some(({ x, facing }) => facing < 0.1 || Math.abs(x - points[0].x) > lens.scale)) continue;
      pen.strokeStyle = isDry ? "rgb(50 30 15 / 40%)" : riverColour;
      pen.lineWidth = (0.4 + size * 0.4) * Math.sqrt(lens.scale / 200);
      pen.beginPath();
      for (const { x, y } of points.slice(0, 2)) pen.lineTo(x, y);
      pen.quadraticCurveTo(points[2].x, points[2].y, points[3].x, points[3].y);
      pen.stroke();
    }
  }

  /** Every name that is large enough to show, the most wanted first. `spots` are the cells that it may stand on. */
  function candidates({ surface, layer }, lens) {
    const hexPixels = (lens.scale * 2 * Math.PI) / 80;
    const area = ({ name, cell, cells: covered }, style) => {
      const middle =
        cell === undefined
          ? covered.map((each) => cells.directions[each]).reduce((a, b) => cells.plus(a, b))
          : cells.directions[cell];
      const closeness = (each) => cells.dot(cells.directions[each], middle);
      return { name, spots: covered.toSorted((one, other) => closeness(other) - closeness(one)), ...style };
    };
    const nations = layer.name === "nations" ? surface.nations.filter((each) => each.cells.length) : [];
    const features = surface.features
      .filter((each) => Math.sqrt(each.cells.length) * hexPixels > 26)
      .map((feature) => {
        const isLarge =
          feature.kind === "continent" || (surface.sea[feature.cell] && feature.cells.length > 70);
        const size = isLarge && hexPixels > 8 ? 14 : 12;
        if (surface.sea[feature.cell] || feature.kind === "river")
          return area(feature, { font: `italic ${size}px`, ink: WATER_INK, rank: isLarge ? 2 : 4 });
        if (isLarge)
          return area(
            { ...feature, name: feature.name.toUpperCase() },
            { font: `600 ${size - 1}px`, rank: 2 },
          );
        return area(feature, { font: "italic 12px", ink: "#ffeccb", rank: 4 });
      });
    const settlements = surface.settlements.map(({ name, kind, cell }) => {
      const isChief = kind === "capital" || kind === "starport";
      return {
        name,
        spots: [cell],
        isBeside: true,
        font: isChief ? "600 12px" : "12px",
        rank: isChief ? 1 : 3,
      };
    });
    const all = [
      ...nations.map((each) => area(each, { font: "600 14px", rank: 0 })),
      ...features,
      ...settlements,
    ];
    return all.sort((one, other) => one.rank - other.rank);
  }

  /** Writes each name in the first free room that it has, and returns those that were written, with their boxes. */
  function names(pen, scene, project, lens, taken) {
    const written = [];
    const isFree = (box) =>
      box.left > 0 &&
      box.top > 0 &&
      box.right < lens.width &&
      box.bottom < lens.height &&
      !taken.some((other) => hexes.meet(box, other));
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 3, strokeStyle: HALO });
    for (const { name, spots, isBeside, font, ink = INK } of candidates(scene, lens)) {
      pen.font = `${font} ${dom.TYPEFACE}`;
      const half = pen.measureText(name).width / 2 + 2;
      const shifts = isBeside
        ? [
            [half + 8, 0],
            [-half - 8, 0],
            [0, -16],
            [0, 16],
          ]
        : [[0, 0]];
      const boxesAt = ({ x, y, facing }) =>
        facing > 0.3 ? shifts.map(([dx, dy]) => boxAt(x + dx, y + dy, half, 8)) : [];
      const roomAt = (cell) => boxesAt(project(cells.directions[cell])).find(isFree);
      const spot = spots.find(roomAt);
      if (spot === undefined) continue;
      const box = roomAt(spot);
      taken.push(box);
      written.push({ name, ...box });
      pen.fillStyle = ink;
      pen.strokeText(name, box.left + half, box.top + 8);
      pen.fillText(name, box.left + half, box.top + 8);
    }
    return written;
  }

  /** Returns the boxes that the symbols fill. */
  function symbols(pen, settlements, project) {
    Object.assign(pen, { lineWidth: 2.5, strokeStyle: HALO });
    return settlements.toReversed().flatMap((settlement) => {
      const { x, y, facing } = project(cells.directions[settlement.cell]);
      if (facing < 0.15) return [];
      const { colour, steps } = SYMBOLS[symbolName(settlement)];
      const path = new Path2D();
      path.addPath(new Path2D(steps), { e: x, f: y });
      pen.fillStyle = colour;
      pen.stroke(path);
      pen.fill(path);
      return [boxAt(x, y, 6, 6)];
    });
  }

  return {
    /** The symbols that a surface uses, each with its name. */
    legend: ({ settlements }) =>
      Object.entries(SYMBOLS).filter(([name]) => settlements.map(symbolName).includes(name)),

    /** Draws rivers, settlements and names, clear of the `covered` boxes. Returns the names and their boxes. */
    draw(pen, scene, lens, covered) {
      const project = lens.projection();
      pen.lineJoin = "round";
      if (scene.layer.name === "terrain") rivers(pen, scene.surface, project, lens);
      if (!scene.hasNames) return [];
      return names(pen, scene, project, lens, [
        ...covered,
        ...symbols(pen, scene.surface.settlements, project),
      ]);
    },

    drawChosen(pen, cell, lens) {
      const outline = painter.outline(cell, lens.projection(), lens);
      for (const [strokeStyle, lineWidth] of [
        [HALO, 4.5],
        [ACCENT, 2],
      ])
        Object.assign(pen, { strokeStyle, lineWidth }).stroke(outline);
    },
  };
})();
