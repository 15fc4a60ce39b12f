// Moving a picture by mouse, wheel, touch and keyboard: the star map, or a world's globe or map.
"use strict";

Atlas.handling = (() => {
  const { dom, hexes } = Atlas;
  const SLIP = 6; // pixels that a press may move and still be a click
  const STEP = 1.8; // of zoom, for a key or a button
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const pointers = new Map();
  let pressed = null; // where, for as long as it may still be a click

  function pixelOf(event, element) {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  /** The middle of the first two fingers, and how far apart they are. */
  function grip() {
    const [one, other = one] = pointers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: hexes.apart(one, other) || 1 };
  }

  function followPointers(element, { drag, hover, click, doubleClick }) {
    element.onpointerdown = (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, pixelOf(event, element));
      pressed = pointers.size === 1 ? pixelOf(event, element) : null;
    };
    element.onpointermove = (event) => {
      const pixel = pixelOf(event, element);
      if (!pointers.has(event.pointerId)) return hover(pixel);
      if (pressed && hexes.apart(pressed, pixel) < SLIP) return;
      pressed = null;
      element.classList.add("dragging");
      const before = grip();
      pointers.set(event.pointerId, pixel);
      const after = grip();
      drag(before, after, after.spread / before.spread);
    };
    element.onpointerup = element.onpointercancel = (event) => {
      pointers.delete(event.pointerId);
      if (!pointers.size) element.classList.remove("dragging");
    };
    element.onpointerleave = () => hover(null);
    element.onclick = (event) => pressed && event.detail < 2 && click(pressed);
    element.ondblclick = (event) => doubleClick(pixelOf(event, element));
    element.onwheel = (event) => {
      event.preventDefault();
      // A pinch on a trackpad comes as a small turn of the wheel with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      const pixel = pixelOf(event, element);
      drag(pixel, pixel, 2 ** (Math.max(-240, Math.min(240, -pixels)) / 330));
    };
  }

  function followKeys(element, { step, zoom, showAll, choose, dismiss }) {
    element.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) step(...ARROWS[event.key], event.shiftKey);
      else if (event.key === "+" || event.key === "=") zoom(STEP);
      else if (event.key === "-") zoom(1 / STEP);
      else if (event.key === "0" || event.key === "Home") showAll();
      else if (event.key === "Enter" || event.key === " ") choose();
      else if (event.key === "Escape" && dismiss) dismiss();
      else return;
      event.preventDefault();
    };
    dom.byId("zoom-in").onclick = () => zoom(STEP);
    dom.byId("zoom-out").onclick = () => zoom(1 / STEP);
    dom.byId("zoom-all").onclick = showAll;
  }

  return {
    SLIP,
    pixelOf,

    /**
     * Calls these actions for the page's one picture.
     * - `drag(from, to, factor)` zooms, and brings what is at one pixel to another.
     * - `hover`, `click` and `doubleClick` get a pixel. `hover` gets null when the pointer leaves.
     * - `step(across, down, isFar)` is an arrow key, `choose()` is Enter and `dismiss()`, if given, is Escape.
     * - `zoom(factor)` and `showAll()` are both keys and buttons.
     */
    listen(element, actions) {
      followPointers(element, actions);
      followKeys(element, actions);
    },
  };
})();
