// The panel's tabs, and how far it is raised on a phone.
"use strict";

Atlas.panel = (() => {
  const { state } = Atlas;
  const { byId } = Atlas.dom;
  const HEIGHTS = ["low", "middle", "high"];
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const current = () => tabs.find((tab) => tab.dataset.tab === state.get("tab")) ?? tabs[0];
  const paneOf = (tab) => byId(tab.getAttribute("aria-controls"));
  let height = 0;
  let subjects = [];
  const scrolls = new Map(); // of each hidden pane, which a browser may forget

  function setHeight(step) {
    height = Math.max(0, Math.min(HEIGHTS.length - 1, step));
    byId("panel").dataset.height = HEIGHTS[height];
    // A button that was truly disabled would drop the keyboard's focus.
    byId("lower").setAttribute("aria-disabled", height === 0);
    byId("raise").setAttribute("aria-disabled", height === HEIGHTS.length - 1);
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
      const goal = { ArrowRight: index + 1, ArrowLeft: index - 1, Home: 0, End: -1 }[event.key];
      if (goal === undefined) return;
      event.preventDefault();
      const next = tabs.at(goal % tabs.length);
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
      const focused = document.activeElement.closest("[role=tabpanel]");
      for (const tab of tabs) {
        tab.setAttribute("aria-selected", tab === current());
        tab.tabIndex = tab === current() ? 0 : -1;
        showPane(paneOf(tab), tab === current());
      }
      // It rises when it has something new to say, and sinks when a dossier is closed.
      const now = ["world", "finding", "tab"].map(state.get);
      if (now.some((value, index) => value && value !== subjects[index])) setHeight(height || 1);
      else if (subjects[0] && !now.some(Boolean)) setHeight(0);
      subjects = now;
      if (focused?.hidden) paneOf(current()).focus({ preventScroll: true });
    },
  };
})();
