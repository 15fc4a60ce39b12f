// The grid that every surface lies on. A direction is [x, y, z]: x to longitude 0, and z to the north pole.
"use strict";

Atlas.cells = (() => {
  const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const gridFile = new URL("../../grid.js", document.currentScript.src).href;

  const dot = (one, other) => one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
  const plus = (one, other, times = 1) => one.map((part, axis) => part + other[axis] * times);
  const unit = (vector) => plus([0, 0, 0], vector, 1 / Math.hypot(...vector));

  /** The numbers that `packed_numbers` in surface_data.py made into text. */
  function unpack(text) {
    const numbers = [];
    let [number, code, weight] = [0, 0, 1];
    for (const letter of text) {
      const digit = DIGITS.indexOf(letter);
      code += (digit % 32) * weight;
      weight *= 32;
      if (digit >= 32) continue;
      number += code % 2 ? (1 - code) / 2 : code / 2;
      numbers.push(number);
      [code, weight] = [0, 1];
    }
    return numbers;
  }

  const cells = {
    dot,
    plus,
    unit,
    unpack,
    directions: null,
    labels: null,
    neighbours: null,
    twilight: null, // the least and the greatest x of a locked world's twilight ring

    async load() {
      const grid = await Atlas.store.load(gridFile);
      if (cells.directions) return;
      const [x, y, z] = grid.axes.map(unpack);
      cells.directions = x.map((_, cell) => unit([x[cell], y[cell], z[cell]]));
      cells.labels = unpack(grid.labels).map((label) => String(label).padStart(4, "0"));
      cells.twilight = grid.twilight;
      cells.neighbours = grid.neighbours.map(unpack);
    },

    /** Angles are in radians. */
    direction: (lat, lon) => [Math.cos(lat) * Math.cos(lon), Math.cos(lat) * Math.sin(lon), Math.sin(lat)],
    latLon: ([x, y, z]) => ({ lat: Math.atan2(z, Math.hypot(x, y)), lon: Math.atan2(y, x) }),

    /** The cell under a direction, found by walking towards it. */
    nearest(direction, start = 0) {
      const closeness = (cell) => dot(cells.directions[cell], direction);
      let best = start;
      for (let from = null; from !== best; ) {
        from = best;
        for (const next of cells.neighbours[from]) if (closeness(next) > closeness(best)) best = next;
      }
      return best;
    },

    /** The directions of a cell's corners, in order round it. */
    corners(cell) {
      const around = cells.neighbours[cell];
      const ring = [around[0]];
      while (ring.length < around.length) {
        ring.push(
          around.find((next) => !ring.includes(next) && cells.neighbours[ring.at(-1)].includes(next)),
        );
      }
      const between = (...three) =>
        unit(three.map((each) => cells.directions[each]).reduce((a, b) => plus(a, b)));
      return ring.map((next, index) => between(cell, next, ring.at(index - 1)));
    },
  };
  return cells;
})();
