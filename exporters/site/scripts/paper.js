// What print.css cannot do alone: opening every fold, and keeping the shape of the page's picture.
"use strict";

(() => {
  const LONGEST_SIDE = 600; // pixels
  let opened = [];

  /** A canvas is not drawn again for paper, so print.css keeps it at its present size and shrinks it. */
  function measure({ clientWidth, clientHeight }) {
    const { style } = document.body;
    style.setProperty("--picture-width", `${clientWidth}px`);
    style.setProperty("--picture-height", `${clientHeight}px`);
    style.setProperty("--picture-shrink", Math.min(1, LONGEST_SIDE / Math.max(clientWidth, clientHeight)));
  }

  addEventListener("beforeprint", () => {
    const picture = document.querySelector("#map, #picture");
    if (picture) measure(picture);
    opened = [...document.querySelectorAll("details:not([open])")];
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
  });
})();
