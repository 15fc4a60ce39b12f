// The Route tab: the two ends, the ship, and the legs.
"use strict";

Atlas.route = (() => {
  const { chart, hexes, lists, panel, parts, planner, search, state } = Atlas;
  const { byId, counted, make } = Atlas.dom;
  const USUAL_SHIP = byId("ship").dataset;
  const OTHER_END = { from: "to", to: "from" };
  let last = {};

  function setEnd(end, world, changes = { view: null }) {
    state.go({ [end]: world.address, tab: "route", ...(state.get(OTHER_END[end]) && changes) });
  }

  /** The least change to the ship that would give a way, in words: a limit dropped, or else a longer jump. */
  async function adviceFor(from, to, ship) {
    const looser = [
      [{}, ""],
      ...ship.avoid.map((zone) => [
        { avoid: ship.avoid.filter((each) => each !== zone) },
        `allowing ${zone} zones`,
      ]),
      ...(ship.refuel === "any" ? [] : [[{ refuel: "any" }, "refuelling anywhere"]]),
    ];
    const limits = ship.avoid.length + (ship.refuel !== "any");
    if (limits > 1) looser.push([{ avoid: [], refuel: "any" }, "dropping every limit"]);
    for (let jump = ship.jump; jump <= chart.region.longestJump; jump++) {
      for (const [changes, dropped] of looser) {
        const words = [jump > ship.jump && `jump-${jump}`, dropped].filter(Boolean).join(" and ");
        if (words && (await planner.plan(from, to, { ...ship, ...changes, jump })))
          return `${words[0].toUpperCase()}${words.slice(1)} would give one.`;
      }
    }
    return `Nor would jump-${chart.region.longestJump} with no limits.`;
  }

  function cost({ from, to, ship, stops, advice }) {
    const lost = (!from && state.get("from")) || (!to && state.get("to"));
    if (lost)
      return [
        `This chart has no system ${hexes.parse(lost) || /^\d+$/.test(lost) ? "at" : "called"} ${lost}.`,
      ];
    if (!from || !to)
      return [`Choose ${from ? "where to go" : "where to start"} on the map, or type its name.`];
    if (!stops) return [`No jump-${ship.jump} route joins them on this chart. ${advice}`];
    const parsecs = stops.slice(1).reduce((sum, stop, leg) => sum + hexes.distance(stops[leg], stop), 0);
    const days = Math.round(((stops.length - 1) * chart.region.jumpHours) / 24);
    const total = `${counted(stops.length - 1, "jump")}, ${counted(parsecs, "parsec")}`;
    const hidden = stops.filter((stop) => stop.hidden).length;
    const warning = hidden ? ` · uses ${counted(hidden, "hidden system")}` : "";
    return [make("b", {}, total), ` · about ${counted(days, "day")} in jump${warning}`];
  }

  function table({ stops, ship }) {
    const rows = stops.map((world, leg) => {
      const zone = ["amber", "red"].includes(world.zone)
        ? [" ", make("small", { class: `tag ${world.zone}` }, world.zone)]
        : [];
      return [
        leg || "",
        [lists.link(world, world.title), ...zone, ...parts.hiddenTag(world)],
        chart.hexOf(world),
        leg ? hexes.distance(stops[leg - 1], world) : "",
        leg === stops.length - 1 ? "" : (world.fuel[ship.refuel] ?? "aboard"),
      ];
    });
    return parts.table(["Jump", "World", "Hex", "Parsecs", "Fuel"], rows);
  }

  state.bind(byId("ship"), USUAL_SHIP, () => state.get("from") && state.get("to") && { view: null });
  byId("swap").onclick = () => state.go({ from: state.get("to"), to: state.get("from") });
  for (const end of Object.keys(OTHER_END)) {
    search.attach(byId(`route-${end}`), {
      worldsOnly: true,
      // A search may answer after the reader has turned to another tab.
      onChoose: ({ world }) =>
        panel.tab() === "route" ? setEnd(end, world) : state.go({ [end]: world.address }),
      onUnmatched: (text) => state.go({ [end]: text }),
    });
  }

  return {
    setEnd,

    /** A world chosen on the map is the start if there is none yet, and else the end. */
    pick: (world) => setEnd(state.get("from") ? "to" : "from", world, {}),

    async journey() {
      const ship = {
        jump: state.integer("jump", 1, chart.region.longestJump) ?? Number(USUAL_SHIP.jump),
        refuel: ["any", "port", "wild"].find((each) => each === state.get("refuel")) ?? USUAL_SHIP.refuel,
        avoid: state.list("avoid"),
      };
      const ends = Object.keys(OTHER_END).map(state.get);
      const asked = JSON.stringify([ends, ship, chart.version]);
      if (asked !== last.asked) {
        const [from, to] = await Promise.all(ends.map(chart.find));
        const stops = from && to ? await planner.plan(from, to, ship) : null;
        const advice = from && to && !stops ? await adviceFor(from, to, ship) : null;
        last = { asked, from, to, ship, stops, advice };
      }
      return last;
    },

    fillForm: () => state.fill(byId("ship"), USUAL_SHIP),

    show(journey) {
      for (const end of Object.keys(OTHER_END)) {
        const field = byId(`route-${end}`);
        const text = journey[end]?.title ?? state.get(end);
        if (!field.dataset.edited && field.value !== text) field.value = text;
      }
      byId("route-cost").replaceChildren(...cost(journey));
      byId("legs").replaceChildren(journey.stops ? table(journey) : "");
    },
  };
})();
