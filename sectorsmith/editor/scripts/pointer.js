// Clicks and strokes on the map, for the tool in hand. Whatever a tool does not take goes on to the atlas.

import { focusOn } from "./following.js";
import { outline, tint } from "./marks.js";
import { byId, complain, middleHex } from "./parts.js";

const { camera, chart, handling, hexes, paths, viewport } = Atlas;
const map = byId("map");
const pixelOf = (event) => handling.pixelOf(event, map);
const hexAt = (pixel) => hexes.positionAt(camera.toChart(pixel));

/** A tool may have `pick(position)`, or `brush()`, which gives {radius, colour, paint(addresses)} or null. */
export function listen(toolInHand) {
  let pressed = null;
  let last = null;
  let hovered = null;
  let stroke = null; // its hexes by address, which stay tinted until the change is saved
  const brush = () => toolInHand().brush?.();
  const under = (position) => [position, ...hexes.within(position, brush()?.radius ?? 0)];

  function dab(position) {
    for (const each of under(position)) stroke.set(hexes.address(each), each);
    viewport.redraw();
  }

  async function use(position, action) {
    focusOn(position);
    try {
      await action();
    } catch (error) {
      complain(error);
    }
    viewport.redraw();
  }

  async function finish(position) {
    const finished = stroke;
    await use(position, () => brush()?.paint([...finished.keys()]));
    if (stroke === finished) stroke = null;
  }

  const handlers = {
    pointerdown(event) {
      pressed = pixelOf(event);
      const paints = event.button === 0 && brush() && !event.shiftKey;
      if (!paints && event.button === 0) return false;
      map.setPointerCapture(event.pointerId);
      last = { ...pressed, paints };
      if (paints) {
        stroke = new Map();
        dab(hexAt(pressed));
      }
      return true;
    },

    pointermove(event) {
      const pixel = pixelOf(event);
      if (pressed && hexes.apart(pressed, pixel) >= handling.SLIP) pressed = null;
      if (!hovered || hexes.distance(hovered, hexAt(pixel))) viewport.redraw();
      hovered = hexAt(pixel);
      if (!last) return false;
      if (!last.paints) camera.drag(last, pixel);
      // A quick hand skips hexes between two events.
      const steps = last.paints ? Math.ceil(hexes.apart(last, pixel) / (camera.zoom / 3)) : 0;
      for (let step = 1; step <= steps; step++) {
        const between = (axis) => last[axis] + ((pixel[axis] - last[axis]) * step) / steps;
        dab(hexAt({ x: between("x"), y: between("y") }));
      }
      last = { ...pixel, paints: last.paints };
      return true;
    },

    pointerup(event) {
      if (last?.paints) finish(hexAt(pixelOf(event)));
      last = null;
    },

    pointercancel() {
      last = stroke = null;
    },

    pointerleave() {
      hovered = null;
      viewport.redraw();
    },

    click(event) {
      const { pick } = toolInHand();
      if (pick && !brush() && pressed && event.detail < 2) {
        const position = hexAt(pressed);
        use(position, () => pick(position));
      }
      return pick || toolInHand().brush;
    },

    dblclick: brush,
    contextmenu: (event) => brush() && event.preventDefault(),

    keydown(event) {
      const [{ pick }, middle] = [toolInHand(), middleHex()];
      if (event.key !== "Enter" || !(pick || brush())) return false;
      event.preventDefault(); // or the same press would send a dialog that it opens
      use(middle, () => (brush() ? brush().paint(under(middle).map(hexes.address)) : pick(middle)));
      return true;
    },
  };
  for (const [name, handle] of Object.entries(handlers)) {
    const take = (event) => map.contains(event.target) && handle(event) && event.stopPropagation();
    map.parentNode.addEventListener(name, take, { capture: true });
  }

  viewport.overlays.push((context) => {
    const tool = toolInHand();
    tool.draw?.(context, hovered);
    if (stroke)
      tint(context, paths.ofHexes(stroke.values()), brush()?.colour ?? chart.region.theme.ink, 0.45);
    if (hovered && (tool.pick || brush()))
      outline(context, paths.ofHexes(under(hovered)), chart.region.theme.soft);
    map.classList.toggle("painting", Boolean(brush()));
  });
}
