// The picture at the top of a world's dossier. It loads and turns only while it is in view.
"use strict";

(() => {
  const { Lens, dom, painter, surfaces } = Atlas;
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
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
      cancelAnimationFrame(this.frame);
      if (this.isSeen) this.draw(performance.now());
    }

    draw(before) {
      painter.paint(this.canvas, this.scene, this.lens);
      if (stillness.matches) return;
      this.frame = requestAnimationFrame((now) => {
        this.lens.set({ lon: this.lens.lon - Math.min(100, now - before) * Lens.TURN });
        this.draw(now);
      });
    }
  }

  customElements.define("place-portrait", Portrait);
})();
