// Hex geometry, as in pipeline/hexes.py. A position is {x, y} in hexes; a point or a box is in the maps' units.
"use strict";

Atlas.hexes = (() => {
  const PARSEC = 100;
  const COLUMN = (PARSEC * Math.sqrt(3)) / 2;
  const RADIUS = PARSEC / Math.sqrt(3);
  const LETTERS = "ABCDEFGHIJKLMNOP";

  const modulo = (value, size) => ((value % size) + size) % size;
  const twoDigits = (value) => String(value).padStart(2, "0");
  const sectorOf = ({ x, y }) => `${Math.floor(x / 32)},${Math.floor(y / 40)}`;
  const letterOf = ({ x, y }) => LETTERS[(modulo(x, 32) >> 3) + 4 * Math.floor(modulo(y, 40) / 10)];
  const label = ({ x, y }) => twoDigits(modulo(x, 32) + 1) + twoDigits(modulo(y, 40) + 1);
  const address = (position) => `${sectorOf(position)}:${label(position)}`;
  const keyOf = ({ x, y }) => `${x} ${y}`;
  const fromPair = (pair) => pair && { x: pair[0], y: pair[1] };
  const centre = ({ x, y }) => ({ x: x * COLUMN, y: (y + (x & 1) / 2) * PARSEC });

  /** Reads `1,0:0304` or `1,0 0304`, or `0304` in the sector at `home`. Null if it is no hex. */
  function parse(text, home = [0, 0]) {
    const match = /^\s*(?:([-+]?\d{1,5})\s*,\s*([-+]?\d{1,5})\s*[:\s])?\s*(\d\d)(\d\d)\s*$/.exec(text);
    if (!match) return null;
    const [across, down, column, row] = [match[1] ?? home[0], match[2] ?? home[1], match[3], match[4]].map(
      Number,
    );
    if (column < 1 || column > 32 || row < 1 || row > 40) return null;
    return { x: across * 32 + column - 1, y: down * 40 + row - 1 };
  }

  function distance(one, other) {
    const across = one.x - other.x;
    const slant = one.y - other.y - (one.x >> 1) + (other.x >> 1);
    return Math.max(Math.abs(across), Math.abs(slant), Math.abs(across + slant));
  }

  /** The other hexes within `radius`, each with its distance in `parsecs`, nearest first. */
  function within(position, radius) {
    const found = [];
    for (let x = position.x - radius; x <= position.x + radius; x++) {
      for (let y = position.y - radius; y <= position.y + radius; y++) {
        const parsecs = distance(position, { x, y });
        if (parsecs && parsecs <= radius) found.push({ x, y, parsecs });
      }
    }
    return found.sort((one, other) => one.parsecs - other.parsecs);
  }

  /** The hex under a point. */
  function positionAt(point) {
    const left = Math.floor(point.x / COLUMN);
    const [one, other] = [left, left + 1].map((x) => ({ x, y: Math.round(point.y / PARSEC - (x & 1) / 2) }));
    return apart(centre(one), point) <= apart(centre(other), point) ? one : other;
  }

  const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

  /** The six corners of a hex, clockwise from its right. */
  function corners(position) {
    const { x, y } = centre(position);
    return [0, 1, 2, 3, 4, 5].map((corner) => {
      const angle = (corner * Math.PI) / 3;
      return { x: x + RADIUS * Math.cos(angle), y: y + RADIUS * Math.sin(angle) };
    });
  }

  /** The six sides of a hex, each with its two corners and the hex that lies beyond it. */
  function sides(position) {
    const middle = centre(position);
    return corners(position).map((to, side, all) => {
      const from = all.at(side - 1);
      return { from, to, beyond: positionAt({ x: from.x + to.x - middle.x, y: from.y + to.y - middle.y }) };
    });
  }

  /** The box round some hexes, with `margin` parsecs to spare. */
  function boxOf(positions, margin = 0) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    for (const { x, y } of positions.map(centre)) {
      box.left = Math.min(box.left, x - RADIUS - margin * PARSEC);
      box.right = Math.max(box.right, x + RADIUS + margin * PARSEC);
      box.top = Math.min(box.top, y - (0.5 + margin) * PARSEC);
      box.bottom = Math.max(box.bottom, y + (0.5 + margin) * PARSEC);
    }
    return box;
  }

  /** The top left and bottom right hexes of a subsector. */
  function subsectorSpan([across, down], letter) {
    const index = LETTERS.indexOf(letter);
    const first = { x: across * 32 + (index % 4) * 8, y: down * 40 + (index >> 2) * 10 };
    return [first, { x: first.x + 7, y: first.y + 9 }];
  }

  const meet = (one, other) =>
    one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

  return {
    ...{ PARSEC, COLUMN, LETTERS, sectorOf, letterOf, label, address, keyOf, fromPair, parse },
    ...{ distance, within, centre, positionAt, apart, corners, sides, boxOf, subsectorSpan, meet },
  };
})();
