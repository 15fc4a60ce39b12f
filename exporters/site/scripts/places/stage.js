// The large picture: it turns, follows the hand, and keeps its view in the address.
"use strict";

Atlas.stage = (() => {
  const { Lens, cells, facts, handling, marks, painter, state } = Atlas;
  const { byId, stillness } = Atlas.dom;
  const DEGREE = Math.PI / 180;
  const NAMED_ZOOM = 1.3; // a globe that is further off is left bare
  const SLOW_FRAME = 45; // milliseconds
  const [canvas, lens] = [byId("picture"), new Lens()];
  let [scene, chosen] = [null, null];
  let at = ""; // the place in the picture, which is not the address's while that one loads
  let [isTurning, isMoving] = [false, false];
  let [frame, settling, lastDrawn] = [0, 0, 0];
  let coarsening = 1; // a slow device paints fewer pixels while the picture moves

  function showScale() {
    const kmPerPixel = scene.surface.diameterKm / 2 / lens.scale;
    const power = 10 ** Math.floor(Math.log10(kmPerPixel * 110));
    const km = [5, 2, 1].map((lead) => lead * power).find((each) => each <= kmPerPixel * 110);
    byId("scale").textContent = `${km.toLocaleString("en")} km${lens.flat ? " north to south" : ""}`;
    byId("scale").style.setProperty("--length", `${km / kmPerPixel}px`);
  }

  function boxOf({ offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight }) {
    return { left, top, right: left + offsetWidth, bottom: top + offsetHeight };
  }

  function draw(now) {
    const elapsed = now - lastDrawn;
    [frame, lastDrawn] = [0, now];
    if (isTurning) {
      lens.set({ lon: lens.lon - (Math.min(100, elapsed) * Lens.TURN) / lens.zoom });
      coarsening = Math.min(1, Math.max(0.5, coarsening * (elapsed > SLOW_FRAME ? 0.97 : 1.002)));
      redraw();
    }
    const sharpness = isMoving ? 1 : painter.sharpest() * (isTurning ? coarsening : 1);
    const pen = painter.paint(canvas, scene, lens, sharpness);
    if (!scene.surface) return;
    showScale();
    const isMarked = lens.flat || lens.zoom > NAMED_ZOOM || scene.layer.name !== "terrain";
    // The readout stays while a hex is chosen. Otherwise it only passes, with the pointer.
    const covers = ["tools", "scale", ...(chosen === null ? [] : ["readout"])].map(byId);
    stage.names = isMarked ? marks.draw(pen, scene, lens, covers.map(boxOf)) : [];
    if (chosen !== null) marks.drawChosen(pen, chosen, lens);
  }

  function redraw() {
    if (scene && !frame) frame = requestAnimationFrame(draw);
  }

  function setTurning(wanted) {
    isTurning = wanted && !lens.flat;
    byId("turn").setAttribute("aria-pressed", isTurning);
    redraw();
  }

  /** Stops the turning, and writes the view into the address once it rests. */
  function moved() {
    isMoving = true;
    setTurning(false);
    clearTimeout(settling);
    settling = setTimeout(() => {
      isMoving = false;
      const view = [lens.lat / DEGREE, lens.lon / DEGREE, lens.zoom].map((part) => +part.toFixed(2)).join();
      if (state.get("at") === at) state.amend({ view });
      redraw();
    }, 200);
  }

  function drag(from, to, factor) {
    lens.drag(from, to, factor);
    moved();
  }

  function hover(pixel) {
    const cell = pixel && scene?.surface ? lens.cellAt(pixel) : null;
    const shown = cell ?? chosen;
    byId("readout").textContent = shown === null ? "" : facts.line(scene.surface, shown);
  }

  function pick(pixel) {
    if (!scene.surface) return;
    moved();
    state.go({ at, hex: pixel && cells.labels[lens.cellAt(pixel)] });
  }

  /** Moves the chosen hex to the neighbour that way, or with none chosen moves the view. */
  function step(across, down) {
    if (chosen === null) return drag({ x: 0, y: 0 }, { x: -50 * across, y: -50 * down });
    const { lat, lon } = cells.latLon(cells.directions[chosen]);
    const [east, north] = [cells.direction(0, lon + Math.PI / 2), cells.direction(lat + Math.PI / 2, lon)];
    const way = cells.plus(cells.plus([0, 0, 0], east, across), north, -down);
    const gain = (cell) => cells.dot(cells.directions[cell], way);
    const [next] = cells.neighbours[chosen].toSorted((one, other) => gain(other) - gain(one));
    lens.set(cells.latLon(cells.directions[next]));
    moved();
    state.amend({ at, hex: cells.labels[next] });
    state.onChange(false);
  }

  function showAll() {
    lens.reset(scene);
    moved();
  }

  /** Looks where the address says: at its view, or else at its hex, or else at the whole world. */
  function aim() {
    clearTimeout(settling);
    isMoving = false;
    const view = state.list("view").map(Number);
    const hasView = view.length === 3 && view.every(Number.isFinite);
    if (hasView) lens.set({ lat: view[0] * DEGREE, lon: view[1] * DEGREE, zoom: view[2] });
    else if (chosen === null) lens.reset(scene);
    else lens.set({ ...cells.latLon(cells.directions[chosen]), zoom: lens.flat ? 2400 / lens.width : 1.6 });
    setTurning(!hasView && chosen === null && !stillness.matches);
  }

  function measure() {
    lens.fit(canvas);
    lens.set({});
    redraw();
  }

  const stage = {
    lens,
    names: [], // those now written on the picture, with their boxes

    /** `cell` is the chosen one, or null. The view changes only with the place, the shape or `mustAim`. */
    show(shown, cell, mustAim) {
      const flat = Boolean(shown.surface) && state.get("show") === "map";
      const isNew = shown.place !== scene?.place || flat !== lens.flat;
      [scene, chosen, lens.flat, at] = [shown, cell, flat, state.get("at")];
      canvas.setAttribute("aria-label", `${flat ? "Map" : "Picture"} of ${scene.place.title}`);
      byId("scale").hidden = !scene.surface;
      byId("turn").hidden = flat;
      measure();
      hover(null);
      if (isNew || mustAim) aim();
    },
  };

  const middle = () => ({ x: lens.width / 2, y: lens.height / 2 });
  handling.listen(canvas, {
    ...{ drag, hover, step, showAll },
    click: pick,
    doubleClick: (pixel) => drag(pixel, pixel, 2),
    zoom: (factor) => drag(middle(), middle(), factor),
    choose: () => pick(middle()),
    dismiss: () => pick(null),
  });
  byId("find").onchange = ({ target }) => state.go({ at, hex: target.value, view: null });
  byId("turn").onclick = () => setTurning(!isTurning);
  new ResizeObserver(measure).observe(canvas);
  document.fonts.addEventListener("loadingdone", redraw);
  return stage;
})();
