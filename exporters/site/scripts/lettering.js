// The names on the distant map. They keep their size as it zooms, so each is written only if it has room.
"use strict";

Atlas.lettering = (() => {
  const { camera, chart, dom, hexes } = Atlas;
  const LONGEST = 32; // letters in a line
  const FEW = 100; // worlds picked out, which are named from further off than others
  // In pixels to a parsec.
  const CAPITAL_NAMES = 13;
  const SUBSECTOR_NAMES = 17;
  const WORLD_NAMES = 27;

  const bracketed = ({ name, hidden }) => (hidden ? `[${name}]` : name);

  /** Returns a function that writes lines at the first free one of some spots, inside the chart. */
  function writerFor(context) {
    const taken = [];
    const first = camera.toScreen({ x: chart.box.left, y: chart.box.top });
    const last = camera.toScreen({ x: chart.box.right, y: chart.box.bottom });
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.strokeStyle = chart.region.theme.field;
    context.lineWidth = 3;
    return (lines, spots, { size, colour, face = "", spacing = 0, fromLeft = false }) => {
      if (!camera.sees(spots[0], 150)) return;
      const short = lines.map((line) => (line.length > LONGEST ? `${line.slice(0, LONGEST - 1)}…` : line));
      context.font = `${face} ${size}px ${dom.TYPEFACE}`;
      context.letterSpacing = `${spacing * size}px`;
      const width = Math.max(...short.map((line) => context.measureText(line).width)) + 4;
      const pitch = size * 1.2;
      const boxes = spots.map(({ x, y }) => {
        const height = lines.length * pitch;
        const left = Math.max(first.x, Math.min(last.x - width, fromLeft ? x : x - width / 2));
        const top = Math.max(first.y, Math.min(last.y - height, y - height / 2));
        return { left, top, right: left + width, bottom: top + height };
      });
      const box = boxes.find((each) => !taken.some((other) => hexes.meet(each, other)));
      if (!box) return;
      taken.push(box);
      context.fillStyle = colour;
      short.forEach((line, row) => {
        context.strokeText(line, box.left + width / 2, box.top + (row + 0.5) * pitch);
        context.fillText(line, box.left + width / 2, box.top + (row + 0.5) * pitch);
      });
    };
  }

  function spotsRound(point, drops) {
    const { x, y } = camera.toScreen(point);
    return drops.map((drop) => ({ x, y: y + drop }));
  }

  function nameArea(write, { name, box }, style) {
    const corner = camera.toScreen({ x: box.left + hexes.COLUMN / 2, y: box.top + hexes.PARSEC / 2 });
    const spots = [10, 26].map((drop) => ({ x: corner.x + 3, y: corner.y + drop }));
    write([name], spots, { ...style, face: "italic", fromLeft: true });
  }

  function namePolities(write, named = Object.values(chart.region.polities)) {
    const polities = named.filter((polity) => polity.middle);
    for (const { name, colour, middle, hidden, hexes: held } of polities.sort(
      (one, other) => other.hexes - one.hexes,
    )) {
      const breadth = Math.sqrt(held) * camera.zoom;
      const words = bracketed({ name, hidden }).toUpperCase().split(" ");
      const half = Math.ceil(words.length / 2);
      const lines = [words.slice(0, half).join(" "), words.slice(half).join(" ")].filter(Boolean);
      const size = Math.round(Math.min(17, breadth / 12 + 3));
      if (breadth < Math.min(14, Math.max(...lines.map((line) => line.length))) * 5.5 || size < 8) continue;
      const spots = spotsRound(hexes.centre(hexes.fromPair(middle)), [0, -18, 18, -34, 34]);
      write(lines, spots, { size, colour, face: "600", spacing: 0.08 });
    }
  }

  /** The most populous have the first choice of room. */
  function nameWorlds(write, worlds, style, drop = camera.zoom * 0.14 + 8) {
    const named = worlds.filter((world) => world.name);
    for (const world of named.sort((one, other) => (other.people ?? 0) - (one.people ?? 0))) {
      write([bracketed(world)], spotsRound(world.point, [drop]), style);
    }
  }

  function writeCaptions(write, sectors, shows) {
    const { theme, view } = chart.region;
    for (const sector of chart.sectors.size > 1 ? sectors : []) {
      nameArea(write, sector, { size: camera.zoom < 5 ? 11 : 15, colour: theme.ink });
    }
    for (const [text, x, y] of sectors.flatMap((sector) => sector.mapData?.labels ?? [])) {
      write([text], spotsRound(hexes.centre({ x, y }), [0, -16, 16]), {
        size: 13,
        colour: theme.soft,
        face: "italic",
      });
    }
    if (view !== "stars" && shows("borders")) namePolities(write);
    if (camera.zoom < SUBSECTOR_NAMES) return;
    for (const { letter, name, box } of sectors.flatMap((sector) => sector.subsectors)) {
      nameArea(
        write,
        { name: `${letter} · ${name}`, box },
        { size: camera.zoom < 25 ? 11 : 13, colour: theme.soft },
      );
    }
  }

  /** The capitals, and then the other worlds, as the zoom allows. */
  function nameByRank(write, worlds) {
    const { accent, ink } = chart.region.theme;
    const capitals = camera.zoom >= CAPITAL_NAMES ? worlds.filter((world) => world.capital) : [];
    const others = camera.zoom >= WORLD_NAMES ? worlds.filter((world) => !world.capital) : [];
    nameWorlds(write, capitals, { size: 11, colour: accent, face: "600" });
    nameWorlds(write, others, { size: 10, colour: ink });
  }

  return {
    /** Sets the type for words that are centred on a patch of their own. */
    setBadgeType(context, size) {
      const font = `600 ${size}px ${dom.TYPEFACE}`;
      Object.assign(context, { font, textAlign: "center", textBaseline: "middle", letterSpacing: "0px" });
    },

    /** What is written first has the first choice of room. */
    draw(context, sectors, shows) {
      const write = writerFor(context);
      const named = camera.zoom >= CAPITAL_NAMES && shows("names") ? sectors : [];
      const worlds = named.flatMap((sector) => sector.mapData?.worlds ?? []);
      nameByRank(write, worlds);
      if (shows("captions")) writeCaptions(write, sectors, shows);
    },

    /** Names these worlds and polities in place of today's. */
    drawOnly(context, worlds, polities) {
      const write = writerFor(context);
      nameByRank(write, worlds);
      namePolities(write, polities);
    },

    /** Names only these worlds, as many as can be read. */
    pickOut(context, worlds) {
      if (camera.zoom < CAPITAL_NAMES) return;
      const seen = worlds.filter((world) => camera.sees(camera.toScreen(world.point)));
      if (camera.zoom < WORLD_NAMES && seen.length > FEW) return;
      nameWorlds(writerFor(context), seen, { size: 11, colour: chart.region.theme.ink, face: "600" }, 17);
    },
  };
})();
