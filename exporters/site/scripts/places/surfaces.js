// Loading a place and its surface, and the colour that each layer gives to each cell.
"use strict";

Atlas.surfaces = (() => {
  const { cells, store } = Atlas;
  const FREEZING = 273;
  const LAND = ["#4d8a55", "#b4bd72", "#d2a560", "#93603f", "#f4f0ea"];
  const SEA = ["#9fcbe6", "#14356b"];
  const COLD = ["#e6f1f5", "#6fa9d6", "#33509e", "#2a1c55"];
  const WARM = ["#a8d5a2", "#f1dc7a", "#ec8f43", "#b52f2c", "#55102a"];
  const [NO_NATION, OPEN_SEA] = ["#85888c", "#27425f"];

  /** Red, green and blue, each from 0 to 1. */
  const rgb = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);
  const css = (parts) => `rgb(${parts.map((part) => Math.round(part * 255)).join(" ")})`;
  const celsius = (kelvin) => `${(kelvin - FREEZING).toLocaleString("en")} °C`.replace("-", "−");
  const metres = (height) => `${height.toLocaleString("en")} m`.replace("-", "−");

  function along(colours, share) {
    const at = Math.min(1, Math.max(0, share)) * (colours.length - 1);
    const [from, to] = [Math.floor(at), Math.ceil(at)].map((index) => rgb(colours[index]));
    return cells.plus(from, cells.plus(to, from, -1), at % 1);
  }

  /** A layer of numbers. Its legend has even steps from the greatest to the least. */
  function graded(values, colourOf, words, rounding) {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const step = (index) => Math.round((most - ((most - least) * index) / 7) / rounding) * rounding || 0;
    const steps = new Set(Array.from({ length: 8 }, (_, index) => step(index)));
    return {
      colours: values.map((value) => colourOf(value, least, most)),
      legend: [...steps].map((value) => [words(value), colourOf(value, least, most)]),
    };
  }

  function heatColour(kelvin, least, most) {
    const [coldest, hottest] = [Math.min(least, FREEZING - 40), Math.max(most, FREEZING + 50)];
    const [thaw, frost] = [Math.max(least, FREEZING), Math.min(most, FREEZING)];
    if (kelvin < FREEZING) return along(COLD, (frost - kelvin) / (frost - coldest || 1));
    return along(WARM, (kelvin - thaw) / (hottest - thaw || 1));
  }

  const LAYERS = {
    terrain: (surface) => ({
      colours: surface.terrain.map(({ colour }) => rgb(colour)),
      legend: surface.terrains.map(({ label, colour }) => [label, rgb(colour)]),
    }),
    height(surface) {
      const below = surface.sea.includes(true) ? SEA : [LAND[0], "#1d3f33"];
      const colourOf = (height, least, most) =>
        height < 0 ? along(below, height / least) : along(LAND, Math.sqrt(height / (most || 1)));
      return graded(surface.metres, colourOf, metres, 100);
    },
    temperature: (surface) => graded(surface.kelvin, heatColour, celsius, 1),
    nations(surface) {
      const colours = surface.sea.map((isSea) => rgb(isSea ? OPEN_SEA : NO_NATION));
      const legend = surface.nations.map((nation, index) => {
        const { nationColours } = surface;
        const shade = 0.85 * 0.7 ** Math.floor(index / nationColours.length);
        const colour = rgb(nationColours[index % nationColours.length]).map((part) => part * shade);
        for (const cell of nation.cells) colours[cell] = colour;
        return [nation.name, colour];
      });
      return { colours, legend };
    },
  };

  function unpacked(data) {
    const sea = new Set(cells.unpack(data.sea));
    return {
      ...data,
      terrain: cells.unpack(data.terrain).map((index) => data.terrains[index]),
      sea: cells.directions.map((_, cell) => sea.has(cell)),
      kelvin: cells.unpack(data.kelvin),
      metres: cells.unpack(data.metres),
      features: data.features.map(([name, kind, cell, packed]) => {
        return { name, kind, cell, cells: cells.unpack(packed) };
      }),
      settlements: data.settlements.map(([name, kind, cell, people]) => ({ name, kind, cell, people })),
      nations: data.nations.map(([name, packed]) => ({ name, cells: cells.unpack(packed) })),
    };
  }

  return {
    rgb,
    css,
    celsius,
    metres,

    /** A system and its places. `page` is the address of any page in its sector's folder. */
    system: (page, hex) => store.load(new URL(`places/${hex}.js`, page).href),

    /** What a picture shows: a place, its surface if the atlas has it, and a layer of that. */
    async scene(page, hex, place) {
      const seed = [...`${hex}${place.id}`].reduce(
        (sum, letter) => ((sum + letter.charCodeAt()) * 1571) % 9973,
        0,
      );
      if (place.noMap) return { place, seed };
      const file = new URL(`places/${hex}-${place.id}.js`, page).href;
      const [data] = await Promise.all([store.load(file), cells.load()]);
      const surface = unpacked(data);
      return { place, seed, surface, layer: Atlas.surfaces.layer(surface, "terrain") };
    },

    /** A layer that this surface lacks is its terrain. */
    layer(surface, wanted) {
      const isThere = Object.hasOwn(LAYERS, wanted) && (wanted !== "nations" || surface.nations.length);
      const name = isThere ? wanted : "terrain";
      return { name, ...LAYERS[name](surface) };
    },
  };
})();
