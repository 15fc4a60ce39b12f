// Painting a scene on a canvas. All pictures share one WebGL context, since a page may have only a few.
"use strict";

Atlas.painter = (() => {
  const { cells, shaders } = Atlas;
  const { css, rgb } = Atlas.surfaces;
  const SAMPLERS = ["noise", "lookup", "grid", "facts"];
  const { MOST_CRATERS } = shaders;
  const ROUGH = {
    mountains: 1,
    peaks: 1,
    volcano: 0.9,
    canyon: 0.9,
    badlands: 0.7,
    mesas: 0.6,
    highlands: 0.55,
    hills: 0.55,
    glacier: 0.5,
    "ice-ridges": 0.55,
    "ice-blades": 0.55,
    crevasses: 0.5,
    "salt-flat": 0.04,
  };
  const sharpest = () => Math.min(2, devicePixelRatio);
  let gl; // null in a browser without WebGL 2
  let loaded = {}; // what the context holds

  function context() {
    if (gl === undefined || gl?.isContextLost()) {
      gl = document.createElement("canvas").getContext("webgl2", { antialias: false, depth: false });
      loaded = {};
      if (gl) loadNoise();
    }
    return gl;
  }

  function bind(sampler, target, filter) {
    gl.activeTexture(gl.TEXTURE0 + SAMPLERS.indexOf(sampler));
    loaded[sampler] ??= gl.createTexture();
    gl.bindTexture(target, loaded[sampler]);
    for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(target, name, filter);
  }

  function loadNoise() {
    const random = Atlas.belt.randomFrom(1);
    const bytes = Uint8Array.from({ length: 4 * 32 ** 3 }, () => random() * 256);
    bind("noise", gl.TEXTURE_3D, gl.LINEAR);
    gl.texImage3D(gl.TEXTURE_3D, 0, gl.RGBA, 32, 32, 32, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }

  /** Each row has four numbers for each cell. */
  function loadRows(sampler, rows) {
    bind(sampler, gl.TEXTURE_2D, gl.NEAREST);
    const numbers = new Float32Array(rows.flat(2));
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, rows[0].length, rows.length, 0, gl.RGBA, gl.FLOAT, numbers);
  }

  /** `lookup` gives the cell at a longitude and latitude, and `grid` each cell and its neighbours. */
  function loadGrid() {
    const [width, height] = [512, 256];
    const lookup = new Float32Array(width * height);
    for (let index = 0, cell = 0; index < lookup.length; index++) {
      const lat = ((Math.floor(index / width) + 0.5) / height - 0.5) * Math.PI;
      cell = cells.nearest(cells.direction(lat, (((index % width) + 0.5) / width - 0.5) * 2 * Math.PI), cell);
      lookup[index] = cell;
    }
    bind("lookup", gl.TEXTURE_2D, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, width, height, 0, gl.RED, gl.FLOAT, lookup);
    const entry = (cell) => (cell === undefined ? [9, 9, 9, 0] : [...cells.directions[cell], cell]);
    const row = (_, index) => cells.neighbours.map((around, cell) => entry([cell, ...around][index]));
    loadRows("grid", Array.from({ length: 7 }, row));
  }

  /** How bright each cell is at night. Large cities spill into the country around. */
  function lamps({ place, surface }) {
    const glow = surface.sea.map(() => 0);
    const light = (cell, strength) => {
      if (strength <= glow[cell]) return;
      glow[cell] = strength;
      if (strength > 0.55)
        for (const next of cells.neighbours[cell]) if (!surface.sea[next]) light(next, strength * 0.56);
    };
    for (const { cell, people } of place.lamps ? surface.settlements : []) {
      if (people) light(cell, 0.2 + Math.log10(people) / 10);
    }
    return glow;
  }

  /** The rows of `facts` are colour and sea; slope and roughness; and ice, lava and lamps. */
  function loadFacts(scene) {
    const { terrain, sea, metres } = scene.surface;
    const highest = Math.max(2000, ...metres);
    const heights = metres.map((height, cell) => (sea[cell] ? 0 : height / highest));
    const slope = (cell) =>
      cells.neighbours[cell].reduce(
        (sum, next) => {
          const step = cells.plus(cells.directions[next], cells.directions[cell], -1);
          return cells.plus(sum, step, 4 * (heights[next] - heights[cell]));
        },
        [0, 0, 0],
      );
    const glow = lamps(scene);
    loadRows("facts", [
      scene.layer.colours.map((colour, cell) => [...colour, sea[cell]]),
      terrain.map(({ key }, cell) => [...slope(cell), ROUGH[key] ?? 0.17 + Math.abs(heights[cell]) * 0.4]),
      terrain.map(({ key, material }, cell) => {
        const isIce = material === "ice" || key === "crevasses" || key === "pack-ice";
        return [
          isIce,
          material === "lava" || (material === "sea" && scene.surface.fluid === "lava"),
          glow[cell],
          0,
        ];
      }),
    ]);
    loaded.layer = scene.layer;
  }

  function program(name) {
    if (loaded[name]) return loaded[name];
    const made = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, shaders.corners],
      [gl.FRAGMENT_SHADER, shaders[name]],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
      gl.attachShader(made, shader);
    }
    gl.linkProgram(made);
    gl.useProgram(made);
    for (const [unit, sampler] of SAMPLERS.entries())
      gl.uniform1i(gl.getUniformLocation(made, sampler), unit);
    loaded[name] = made;
    return made;
  }

  function run(name, values) {
    const made = program(name);
    gl.useProgram(made);
    for (const [key, value] of Object.entries(values)) {
      const [at, numbers] = [gl.getUniformLocation(made, key), [value].flat(2).map(Number)];
      if (key === "axes") gl.uniformMatrix3fv(at, false, numbers);
      else gl[`uniform${Math.min(4, numbers.length)}fv`](at, numbers);
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  function worldValues({ surface, layer, hexes }, lens) {
    const largest = surface.craters.toSorted((one, other) => other[1] - one[1]).slice(0, MOST_CRATERS);
    const craters = surface.craters
      .filter((crater) => largest.includes(crater))
      .map(([cell, km, rays]) => {
        return [...cells.directions[cell], ((rays ? -1 : 1) * km) / surface.diameterKm];
      });
    return {
      centre: [lens.lon, lens.lat],
      isFlat: lens.flat,
      isNatural: layer.name === "terrain",
      isLocked: surface.locked,
      hasAir: Boolean(surface.haze),
      hexes: Boolean(hexes),
      haze: rgb(surface.haze ?? "#000000"),
      cloud: rgb(surface.cloud),
      // Clouds part as the view closes in, so that the ground can be read.
      cloudiness: (surface.cloudPercent / 100) * Math.max(0, 2 - lens.zoom),
      craters: Array.from({ length: MOST_CRATERS }, (_, index) => craters[index] ?? [0, 0, 0, 0]),
    };
  }

  function ballValues({ kind, colours, ringed }) {
    const [dark, light = dark] = colours.map(rgb);
    return { light, dark, bands: kind === "gas-giant", ringed };
  }

  /** Setting a canvas's size is slow, even to the same size. */
  function resize(canvas, width, height) {
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  function paintShaded(pen, scene, lens) {
    const { width, height } = pen.canvas;
    resize(gl.canvas, width, height);
    gl.viewport(0, 0, width, height);
    const { axes } = lens;
    // The sun of a locked world stands over longitude 0. Any other stays at the viewer's left as the world turns.
    const aside = cells.direction(0.25, lens.lon - 0.95 / lens.zoom);
    const values = {
      middle: [width / 2, height / 2],
      scale: (lens.scale * width) / lens.width,
      seed: scene.seed / 311,
      axes,
      sun: scene.surface?.locked ? [1, 0, 0] : aside,
      sunlight: rgb(scene.place.daylight).map((part) => part * 1.05),
    };
    if (scene.surface) {
      if (!loaded.grid) loadGrid();
      if (loaded.layer !== scene.layer) loadFacts(scene);
      run("world", { ...values, ...worldValues(scene, lens) });
    } else run("ball", { ...values, ...ballValues(scene.place) });
    pen.drawImage(gl.canvas, 0, 0, lens.width, lens.height);
  }

  /** Without WebGL, each cell is a hex of one colour. */
  function paintPlain(pen, { place, layer }, lens) {
    const project = lens.projection();
    pen.lineWidth = 1;
    for (const [cell, colour] of layer?.colours.entries() ?? []) {
      pen.fillStyle = pen.strokeStyle = css(colour);
      const outline = Atlas.painter.outline(cell, project, lens);
      pen.fill(outline);
      pen.stroke(outline);
    }
    if (layer) return;
    pen.fillStyle = place.colours[0];
    pen.beginPath();
    pen.arc(lens.width / 2, lens.height / 2, lens.scale, 0, 2 * Math.PI);
    pen.fill();
  }

  return {
    sharpest,

    /** Fits the canvas and the lens to the page, paints, and returns a pen that works in CSS pixels. */
    paint(canvas, scene, lens, sharpness = sharpest()) {
      lens.fit(canvas);
      const [width, height] = [lens.width, lens.height].map((side) => Math.ceil(side * sharpness));
      resize(canvas, width, height);
      const pen = canvas.getContext("2d");
      pen.setTransform(width / lens.width, 0, 0, height / lens.height, 0, 0);
      pen.clearRect(0, 0, lens.width, lens.height);
      if (scene.place.kind === "belt") Atlas.belt.paint(pen, scene, lens);
      else (context() ? paintShaded : paintPlain)(pen, scene, lens);
      return pen;
    },

    /** A cell's edge, which is empty where the cell is out of sight. */
    outline(cell, project, lens) {
      const [path, middle] = [new Path2D(), project(cells.directions[cell])];
      const round = lens.flat ? 2 * Math.PI * lens.scale : Number.MAX_VALUE;
      for (const { x, y } of middle.facing > 0 ? cells.corners(cell).map(project) : []) {
        path.lineTo(x - Math.round((x - middle.x) / round) * round, y); // kept to one side of a map's seam
      }
      path.closePath();
      return path;
    },
  };
})();
