// Turning, panning and pointing at a world by mouse, wheel, touch and keyboard.
"use strict";

Atlas.handling = (() => {
  const { byId } = Atlas.dom;
  const SLIP = 6; // pixels that a press may move and still be a click
  const STEP = 1.6;
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const pointers = new Map();
  const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
  let pressed = null; // where, for as long as it may still be a click

  /** The middle of the first two fingers, and how far apart they are. */
  function grip() {
    const [one, other = one] = pointers.values();
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread: apart(one, other) || 1 };
  }

  return {
    /** `drag` is as a lens's. `hover` and `pick` get a pixel or null, and `step` an arrow's direction. */
    listen(canvas, { drag, hover, pick, step, showAll }) {
      const middle = () => ({ x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 });
      const zoom = (factor, pixel = middle()) => drag(pixel, pixel, factor);
      canvas.onpointerdown = (event) => {
        if (event.button !== 0) return;
        canvas.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, pixelOf(event));
        pressed = pointers.size === 1 ? pixelOf(event) : null;
      };
      canvas.onpointermove = (event) => {
        if (!pointers.has(event.pointerId)) return hover(pixelOf(event));
        if (pressed && apart(pressed, pixelOf(event)) < SLIP) return;
        pressed = null;
        const before = grip();
        pointers.set(event.pointerId, pixelOf(event));
        const after = grip();
        drag(before, after, after.spread / before.spread);
      };
      canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
      canvas.onpointerleave = () => hover(null);
      canvas.onclick = (event) => pressed && event.detail < 2 && pick(pressed);
      canvas.ondblclick = (event) => zoom(2, pixelOf(event));
      canvas.onwheel = (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
        zoom(2 ** (Math.max(-240, Math.min(240, -pixels)) / 330), pixelOf(event));
      };
      canvas.onkeydown = (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (event.key in ARROWS) step(...ARROWS[event.key]);
        else if (event.key === "+" || event.key === "=") zoom(STEP);
        else if (event.key === "-") zoom(1 / STEP);
        else if (event.key === "0" || event.key === "Home") showAll();
        else if (event.key === "Enter" || event.key === " ") pick(middle());
        else if (event.key === "Escape") pick(null);
        else return;
        event.preventDefault();
      };
      byId("zoom-in").onclick = () => zoom(STEP);
      byId("zoom-out").onclick = () => zoom(1 / STEP);
      byId("zoom-all").onclick = showAll;
    },
  };
})();
