// The Filter tab. A world must pass every test that is set, and a fact that is unknown passes none.
"use strict";

Atlas.filter = (() => {
  const { chart, dom, lists, state } = Atlas;
  const form = dom.byId("filter");
  const TESTS = {
    port: (world, ports) => ports.includes(world.port),
    code: (world, codes) => codes.every((code) => world.codes.includes(code)),
    star: (world, classes) => classes.includes(world.star),
    polity: (world, polities) =>
      [world.polity, ...(world.claimedBy ?? [])].some((id) => polities.includes(id)),
    "tech-min": (world, [least]) => world.tech >= Number(least),
    "tech-max": (world, [most]) => world.tech <= Number(most),
  };
  const portOf = (world) => world.port ?? "Z";
  const ORDERS = new Map([
    ["hex", (one, other) => dom.compareText(one.address, other.address)],
    ["people", (one, other) => (other.people ?? -1) - (one.people ?? -1)],
    ["tech", (one, other) => (other.tech ?? -1) - (one.tech ?? -1)],
    ["port", (one, other) => dom.compareText(portOf(one), portOf(other))],
  ]);
  const CLEARED = Object.fromEntries(Object.keys(TESTS).map((key) => [key, null]));
  let last = {};
  let listed = null;

  async function matching(tests) {
    const passes = (world) => tests.every(([key, values]) => TESTS[key](world, values));
    const order = ORDERS.get(state.get("sort"));
    const worlds = (await chart.everyWorld()).filter(passes);
    return worlds.sort(
      (one, other) =>
        order?.(one, other) || !one.name - !other.name || dom.compareText(one.title, other.title),
    );
  }

  state.bind(form);
  dom.byId("clear-filter").onclick = () => {
    dom.byId("pane-filter").focus(); // since the button is about to go
    state.go(CLEARED);
  };

  return {
    CLEARED,
    fillForm: () => state.fill(form),

    /** The matches in order, or null if no test is set. */
    async matches() {
      const tests = Object.keys(TESTS)
        .map((key) => [key, state.list(key)])
        .filter(([, values]) => values.length);
      const asked = JSON.stringify([tests, state.get("sort"), chart.version]);
      if (asked !== last.asked) last = { asked, worlds: tests.length ? await matching(tests) : null };
      return last.worlds;
    },

    show(worlds) {
      const words =
        worlds && `${dom.counted(worlds.length, "world")} ${worlds.length === 1 ? "matches" : "match"}`;
      dom.byId("match-count").textContent = words ?? "Choose what to light up on the map.";
      dom.byId("clear-filter").hidden = form.elements.sort.hidden = !worlds;
      if (worlds === listed) return;
      listed = worlds;
      dom
        .byId("matches")
        .replaceChildren(worlds ? lists.worlds(worlds, (world) => world.codes.join(" ")) : "");
    },
  };
})();
