// Moving the map by mouse, wheel, touch and keyboard.
"use strict";

Atlas.gestures = (() => {
  const { camera, chart, dom, hexes } = Atlas;
  const map = dom.byId("map");
  const SLIP = 6; // pixels that a press may move and still be a click
  const FINGER = 18; // and that it may miss a world by
  const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  const DOUBLE_CLICK_MS = 300;
  const STEP = 1.8;
  const pointers = new Map();
  let waiting = 0; // the timer of a click that may be the first of two
  let pressed = null; // where, for as long as it may still be a click

  function pixelOf(event) {
    const { left, top } = map.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  const worldUnder = (pixel) => chart.nearest(camera.toChart(pixel), FINGER / camera.scale);
  const zoomBy = (factor) => camera.flyTo({ scale: camera.scale * factor });
  const showAll = () => camera.flyTo(camera.fitting(chart.box));

  /** The middle of the first two fingers, and how far apart they are. */
  function grip() {
    const [one, other = one] = pointers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: hexes.apart(one, other) || 1 };
  }

  function press(event) {
    if (event.button !== 0) return;
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    pressed = pointers.size === 1 ? pixelOf(event) : null;
  }

  function move(event, onHover) {
    const pixel = pixelOf(event);
    if (!pointers.has(event.pointerId)) {
      const world = worldUnder(pixel);
      map.classList.toggle("over-world", Boolean(world));
      return onHover(world);
    }
    if (pressed && hexes.apart(pressed, pixel) < SLIP) return;
    pressed = null;
    map.classList.add("dragging");
    const before = grip();
    pointers.set(event.pointerId, pixel);
    const after = grip();
    camera.drag(before, after, after.spread / before.spread);
  }

  function release(event) {
    pointers.delete(event.pointerId);
    if (!pointers.size) map.classList.remove("dragging");
  }

  function wheel(event) {
    event.preventDefault();
    // A pinch on a trackpad comes as a small turn of the wheel with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    const pixel = pixelOf(event);
    camera.drag(pixel, pixel, 2 ** (Math.max(-240, Math.min(240, -pixels)) / 330));
  }

  function key(event, onPick) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const [x, y] = ARROWS[event.key].map((way) => way * (event.shiftKey ? 300 : 60));
      camera.drag({ x: 0, y: 0 }, { x, y });
    } else if (event.key === "+" || event.key === "=") zoomBy(STEP);
    else if (event.key === "-") zoomBy(1 / STEP);
    else if (event.key === "0" || event.key === "Home") showAll();
    else if (event.key === "Enter" || event.key === " ") onPick(chart.nearest(camera, 8 * hexes.PARSEC));
    else return;
    event.preventDefault();
  }

  function click(event, onPick, mustBeSure) {
    if (event.detail > 1) return clearTimeout(waiting);
    if (!pressed) return;
    if (mustBeSure()) waiting = setTimeout(onPick, DOUBLE_CLICK_MS, worldUnder(pressed));
    else onPick(worldUnder(pressed));
  }

  return {
    /**
     * `onPick` and `onHover` are called with a world, or with nothing where there is none.
     * While `mustBeSure()`, a click picks only once it has proved not to be half of a double click.
     */
    listen({ onPick, onHover, mustBeSure }) {
      map.onpointerdown = press;
      map.onpointermove = (event) => move(event, onHover);
      map.onpointerup = map.onpointercancel = release;
      map.onpointerleave = () => onHover(undefined);
      map.onclick = (event) => click(event, onPick, mustBeSure);
      map.ondblclick = (event) =>
        camera.flyTo({ ...camera.toChart(pixelOf(event)), scale: camera.scale * 2.5 });
      map.addEventListener("wheel", wheel, { passive: false });
      map.onkeydown = (event) => key(event, onPick);
      dom.byId("zoom-in").onclick = () => zoomBy(STEP);
      dom.byId("zoom-out").onclick = () => zoomBy(1 / STEP);
      dom.byId("zoom-all").onclick = showAll;
    },
  };
})();
