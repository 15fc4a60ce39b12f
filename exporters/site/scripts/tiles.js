// The map close up: the subsector drawings, of which only those in view are in the page.
"use strict";

Atlas.tiles = (() => {
  const { camera, dom, hexes } = Atlas;
  const holder = dom.byId("tiles");
  const SMALL_PRINT = 68; // pixels to a parsec
  const placed = new Map();
  const drawings = new WeakMap(); // what each element was made from

  function add(id, { svg, box }) {
    placed.get(id)?.remove();
    const element = dom.make("div", { "data-subsector": id });
    element.innerHTML = svg;
    drawings.set(element, svg);
    element.style.width = `${box[2]}px`;
    element.style.height = `${box[3]}px`;
    placed.set(id, holder.appendChild(element));
  }

  /** Each tile names the polities on it. Of each name, this shows only the one nearest the middle. */
  function nameEachPolityOnce() {
    const view = dom.byId("map").getBoundingClientRect();
    const middle = ({ left, right, top, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });
    const captions = [...holder.querySelectorAll(".polity-names > g")].map((caption) => ({
      caption,
      away: hexes.apart(middle(caption.getBoundingClientRect()), middle(view)),
    }));
    const named = new Set();
    for (const { caption } of captions.sort((one, other) => one.away - other.away)) {
      caption.style.visibility = named.has(caption.dataset.name) ? "hidden" : "";
      named.add(caption.dataset.name);
    }
  }

  return {
    NEAR: 50,

    /** Shows the tiles in view of these sectors, which have them loaded, and no others. */
    show(sectors) {
      const stale = new Set(placed.keys());
      for (const { subsectors, origin, tiles } of sectors) {
        for (const { id, letter } of subsectors.filter(({ box }) => hexes.meet(box, camera.box))) {
          if (!stale.delete(id) || drawings.get(placed.get(id)) !== tiles[letter].svg) add(id, tiles[letter]);
          const [left, top] = tiles[letter].box;
          const { x, y } = camera.toScreen({ x: origin.x + left, y: origin.y + top });
          placed.get(id).style.transform = `translate(${x}px, ${y}px) scale(${camera.scale})`;
        }
      }
      for (const id of stale) {
        placed.get(id).remove();
        placed.delete(id);
      }
      if (!camera.moving) nameEachPolityOnce();
      holder.classList.toggle("moving", camera.moving);
      holder.classList.toggle("close", camera.zoom >= SMALL_PRINT);
    },
  };
})();
