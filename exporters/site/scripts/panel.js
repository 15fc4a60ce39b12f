// The panel's tabs, and how far it is raised on a phone.
"use strict";

Atlas.panel = (() => {
  const { state } = Atlas;
  const { byId } = Atlas.dom;
  const HEIGHTS = ["low", "middle", "high"];
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const current = () => tabs.find((tab) => tab.dataset.tab === state.get("tab")) ?? tabs[0];
  let height = 0;
  let subjects = [];
  const scrolls = new Map(); // of each hidden pane, which a browser may forget

  function setHeight(step) {
    height = step;
    byId("panel").dataset.height = HEIGHTS[height];
    byId("lower").disabled = height === 0;
    byId("raise").disabled = height === HEIGHTS.length - 1;
  }

  function showPane(pane, isShown) {
    if (pane.hidden !== isShown) return;
    if (!isShown) scrolls.set(pane, pane.scrollTop);
    pane.hidden = !isShown;
    if (isShown) pane.scrollTop = scrolls.get(pane) ?? 0;
  }

  function open(tab) {
    setHeight(height || 1);
    state.go({ tab: tab === tabs[0] ? null : tab.dataset.tab });
  }

  for (const [index, tab] of tabs.entries()) {
    tab.onclick = () => open(tab);
    tab.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step) return;
      const next = tabs[(index + step + tabs.length) % tabs.length];
      next.focus();
      open(next);
    };
  }
  byId("lower").onclick = () => setHeight(height - 1);
  byId("raise").onclick = () => setHeight(height + 1);
  setHeight(0);

  return {
    tab: () => current().dataset.tab,

    /** Lowers a fully raised panel, so that the map can show what was asked for. */
    makeRoom: () => setHeight(Math.min(height, 1)),

    show() {
      for (const tab of tabs) {
        tab.setAttribute("aria-selected", tab === current());
        tab.tabIndex = tab === current() ? 0 : -1;
        showPane(byId(tab.getAttribute("aria-controls")), tab === current());
      }
      // It rises when it has something new to say, and sinks when a dossier is closed.
      const now = ["world", "finding", "tab"].map(state.get);
      if (now.some((value, index) => value && value !== subjects[index])) setHeight(height || 1);
      else if (subjects[0] && !now.some(Boolean)) setHeight(0);
      subjects = now;
    },
  };
})();
