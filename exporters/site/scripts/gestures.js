// What the mouse, the fingers and the keys do on the star map.
"use strict";

Atlas.gestures = (() => {
  const { camera, chart, dom, handling, hexes } = Atlas;
  const map = dom.byId("map");
  const FINGER = 18; // pixels that a click may miss a world by
  const DOUBLE_CLICK_MS = 300;
  let waiting = 0; // the timer of a click that may be the first of two

  const worldUnder = (pixel) => chart.nearest(camera.toChart(pixel), FINGER / camera.scale);

  return {
    /**
     * `onPick` and `onHover` are called with a world, or with nothing where there is none.
     * While `mustBeSure()`, a click picks only once it has proved not to be half of a double click.
     */
    listen({ onPick, onHover, mustBeSure }) {
      map.addEventListener("click", (event) => event.detail > 1 && clearTimeout(waiting));
      handling.listen(map, {
        drag: camera.drag,
        hover(pixel) {
          const world = pixel ? worldUnder(pixel) : undefined;
          map.classList.toggle("over-world", Boolean(world));
          onHover(world);
        },
        click(pixel) {
          if (mustBeSure()) waiting = setTimeout(onPick, DOUBLE_CLICK_MS, worldUnder(pixel));
          else onPick(worldUnder(pixel));
        },
        doubleClick: (pixel) => camera.flyTo({ ...camera.toChart(pixel), scale: camera.scale * 2.5 }),
        step(across, down, isFar) {
          const pixels = isFar ? 300 : 60;
          camera.drag({ x: across * pixels, y: down * pixels }, { x: 0, y: 0 });
        },
        zoom: (factor) => camera.flyTo({ scale: camera.scale * factor }),
        showAll: () => camera.flyTo(camera.fitting(chart.box)),
        choose: () => onPick(chart.nearest(camera, 8 * hexes.PARSEC)),
      });
    },
  };
})();
