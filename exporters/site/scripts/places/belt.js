// A belt's picture: rocks that circle their sun.
"use strict";

Atlas.belt = (() => {
  const { css, rgb } = Atlas.surfaces;
  const ROCKS = 900;
  const CORNERS = 9;

  /** A function that gives the same run of numbers from 0 to 1 for the same seed. */
  function randomFrom(seed) {
    let last = seed * 7919 + 1;
    return () => {
      last = (last * 48271) % 2147483647;
      return last / 2147483647;
    };
  }

  function scatter(seed) {
    const random = randomFrom(seed);
    return Array.from({ length: ROCKS }, () => {
      const [angle, radius] = [random() * 2 * Math.PI, 0.6 + (random() + random()) * 0.26];
      return {
        at: [Math.cos(angle) * radius, Math.sin(angle) * radius, (random() - random()) * 0.1],
        size: 0.003 + 0.008 * random() + 0.06 * random() ** 40,
        tone: 0.9 + random() * 0.6,
        edge: Array.from({ length: CORNERS }, () => 0.7 + random() * 0.45),
      };
    });
  }

  function paintRock(pen, { x, y, facing, size, tone, edge }, colour, lens) {
    const radius = size * lens.scale * (1 + facing * 0.5);
    const shade = (share) => css(colour.map((part) => (part + 0.1) * tone * share));
    const toSun = Math.atan2(lens.height / 2 - y, lens.width / 2 - x);
    const [dx, dy] = [Math.cos(toSun) * radius, Math.sin(toSun) * radius];
    pen.fillStyle = shade(0.75);
    if (radius > 2.5) {
      pen.fillStyle = pen.createLinearGradient(x + dx, y + dy, x - dx, y - dy);
      for (const [at, share] of [
        [0, 1.2],
        [0.5, 0.7],
        [0.7, 0.3],
        [1, 0.2],
      ])
        pen.fillStyle.addColorStop(at, shade(share));
    }
    pen.beginPath();
    for (const [corner, reach] of edge.entries()) {
      const angle = (corner / CORNERS) * 2 * Math.PI + lens.lon;
      pen.lineTo(x + Math.cos(angle) * reach * radius, y + Math.sin(angle) * reach * radius);
    }
    pen.fill();
  }

  return {
    randomFrom,

    paint(pen, scene, lens) {
      const [x, y] = [lens.width / 2, lens.height / 2];
      pen.fillStyle = pen.createRadialGradient(x, y, 0, x, y, lens.scale * 0.4);
      for (const [at, colour] of [
        [0.07, "#fffbea"],
        [0.16, "#ffcf8070"],
        [1, "#ff9a4000"],
      ])
        pen.fillStyle.addColorStop(at, colour);
      pen.fillRect(0, 0, lens.width, lens.height);
      scene.rocks ??= scatter(scene.seed);
      const project = lens.projection();
      const seen = scene.rocks.map((rock) => ({ ...rock, ...project(rock.at) }));
      seen.sort((one, other) => one.facing - other.facing);
      for (const rock of seen) paintRock(pen, rock, rgb(scene.place.colours[0]), lens);
    },
  };
})();
