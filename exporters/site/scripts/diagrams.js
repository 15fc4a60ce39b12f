// A system's diagram in its dossier, which a click enlarges.
"use strict";

Atlas.diagrams = (() => {
  const { make } = Atlas.dom;

  function enlarge(svg) {
    const picture = make("div", { class: "scroller", tabindex: 0 });
    picture.innerHTML = svg;
    const close = make("form", { method: "dialog" }, make("button", {}, "Close"));
    const dialog = make("dialog", { class: "enlarged", "aria-label": "System diagram" }, close, picture);
    // It is a step of its own, so that Back closes it. Closing it any other way takes that step back.
    history.pushState(history.state, "");
    let isLeaving = false;
    // It stays open until the browser has gone back, which would undo whatever the reader did meanwhile.
    const goBack = (event) => {
      event.preventDefault();
      if (!isLeaving) history.back();
      isLeaving = true;
    };
    close.onsubmit = dialog.oncancel = dialog.onclose = goBack;
    dialog.addEventListener("click", (event) => event.target === dialog && goBack(event));
    const leave = () => {
      isLeaving = true;
      dialog.close();
      dialog.remove();
    };
    addEventListener("popstate", leave, { once: true });
    document.body.append(dialog);
    dialog.showModal();
  }

  return {
    addTo(dossier, svg) {
      const button = make("button", { type: "button", class: "diagram", onclick: () => enlarge(svg) });
      button.innerHTML = svg;
      button.append(make("span", {}, "Enlarge"));
      // It is the dossier's first picture, unless the world has a portrait.
      const orbits = dossier.querySelector("[data-place]") && dossier.querySelector(".part-orbits summary");
      (orbits || dossier.querySelector("header")).after(button);
    },
  };
})();
