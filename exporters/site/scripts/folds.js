// A dossier's later sections, which a phone folds.
"use strict";

Atlas.folds = (() => {
  const phone = matchMedia("(max-width: 760px), (max-height: 500px)");
  const chosen = new Map(); // by heading, whether the reader left it open, which holds for the next dossier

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
