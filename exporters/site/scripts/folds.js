// Folded sections. A phone folds the later ones of a dossier, and paper shows all that any page has.
"use strict";

Atlas.folds = (() => {
  const phone = matchMedia("(max-width: 760px), (max-height: 500px)");
  const chosen = new Map(); // by heading, whether the reader left it open, which holds for the next dossier
  let openedToPrint = [];

  addEventListener("beforeprint", () => {
    openedToPrint = [...document.querySelectorAll("details:not([open])")];
    for (const fold of openedToPrint) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of openedToPrint) fold.open = false;
  });

  return {
    arrange(holder) {
      for (const fold of holder.querySelectorAll("details.fold")) {
        const summary = fold.firstElementChild;
        fold.open = chosen.get(summary.textContent) ?? !phone.matches;
        summary.addEventListener("click", () => chosen.set(summary.textContent, !fold.open));
      }
    },
  };
})();
