// The picture at the top of a world's dossier. It loads and turns only while it is in view.
"use strict";

(() => {
  const { Lens, dom, painter, surfaces } = Atlas;
  const SHORTEST_REST = 30; // milliseconds between frames
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) target.setSeen(isIntersecting);
  });

  class Portrait extends HTMLElement {
    canvas = dom.make("canvas", { "aria-hidden": true });
    lens = new Lens();

    connectedCallback() {
      this.querySelector("a").prepend(this.canvas);
      watcher.observe(this);
    }

    disconnectedCallback() {
      watcher.unobserve(this);
      this.setSeen(false);
    }

    async setSeen(isSeen) {
      this.isSeen = isSeen;
      if (isSeen && !this.scene) {
        const { hex, place } = this.dataset;
        const page = this.querySelector("a").href;
        const { places } = await surfaces.system(page, hex);
        this.scene = await surfaces.scene(
          page,
          hex,
          places.find(({ id }) => id === place),
        );
        this.lens.reset(this.scene);
      }
      clearTimeout(this.timer);
      if (this.isSeen) this.draw();
    }

    draw() {
      const start = performance.now();
      painter.paint(this.canvas, this.scene, this.lens);
      if (dom.stillness.matches) return;
      // A slow device rests for longer, so that the rest of the page stays quick.
      const rest = Math.max(SHORTEST_REST, 3 * (performance.now() - start));
      this.timer = setTimeout(() => {
        this.lens.set({ lon: this.lens.lon - Math.min(200, performance.now() - start) * Lens.TURN });
        if (document.hidden)
          document.addEventListener("visibilitychange", () => this.setSeen(this.isSeen), { once: true });
        else this.draw();
      }, rest);
    }
  }

  customElements.define("place-portrait", Portrait);
})();
