// Where it all starts. Every change goes into the address, and `show` makes the page agree with it.
"use strict";

(() => {
  const { camera, chart, filter, findings, gestures, hexes, layers, highlights, panel, place, route } = Atlas;
  const { links, search, viewport, state } = Atlas;
  const { byId, counted, make } = Atlas.dom;
  const READABLE = 0.9; // the scale at which a world is shown
  let latest = 0;
  let mustMove = false;

  function framing(positions, margin) {
    const view = camera.fitting(hexes.boxOf(positions, margin));
    return { ...view, scale: Math.min(view.scale * 0.92, Math.max(camera.scale, 1.1)) };
  }

  /** Where to look, if the address does not say. */
  function viewOf({ world, range, finding }) {
    const span = chart.region.polities[state.get("polity")]?.span;
    const area = chart.area(state.get("area"));
    if (panel.tab() === "route" && highlights.route.length) return framing(highlights.route, 1.5);
    if (panel.tab() === "filter" && span) return framing(span.map(hexes.fromPair), 1);
    if (world && range) return framing(hexes.within(world, range), 0.3);
    if (world) return { ...world.point, scale: Math.max(camera.scale, READABLE) };
    if (finding?.worlds.length) return framing(finding.worlds, 1.5);
    if (area) return camera.fitting(area.box);
    // Sectors that lie very far apart would be specks.
    const all = camera.fitting(chart.box);
    return all.scale > 0.002 ? all : camera.fitting(chart.sectors.values().next().value.box);
  }

  /** Keeps the address's area round the open world, since the panel describes it once the dossier is closed. */
  function followWithArea(world) {
    const [area, { id }] = [state.get("area"), chart.subsectorAt(world)];
    if (area && area !== id && area !== world.sector.id) state.amend({ area: id });
  }

  function unmark(changes) {
    byId("map").focus();
    state.go(changes);
  }

  /** A button for each thing that is marked on the map, which takes it off. */
  function showMarked({ world, range, finding, matches, prices, journey: { from, to } }) {
    const marked = [
      [matches && `Filter: ${counted(matches.length, "world")}`, filter.CLEARED],
      [prices?.title, { good: null }],
      [finding?.title, { finding: null }],
      [world && range && `Jump-${range} range`, { range: null }],
      [(from || to) && `${from?.title ?? "…"} to ${to?.title ?? "…"}`, { from: null, to: null }],
    ];
    const button = ([words, changes]) =>
      make(
        "button",
        { type: "button", "aria-label": `Clear ${words}`, onclick: () => unmark(changes) },
        words,
      );
    byId("showing").replaceChildren(...marked.filter(([words]) => words).map(button));
  }

  async function gather() {
    const range = state.integer("range", 1, chart.region.longestJump);
    const [world, finding, matches, journey, prices] = await Promise.all([
      chart.find(state.get("world")),
      findings.find(state.get("finding")),
      filter.matches(),
      route.journey(),
      Atlas.prices?.prepare(),
    ]);
    const showPlace = await place.prepare(world, range, finding);
    return { world, range, finding, matches, journey, prices, showPlace };
  }

  async function show(move) {
    const turn = ++latest;
    byId("map").ariaBusy = true;
    mustMove ||= move;
    if (move) camera.stop(); // or it would settle, and write the old view into the new address
    links.mend();
    const asked = camera.parse(state.get("view"));
    panel.show();
    layers.show();
    // A change to a form writes all its fields into the address, so they cannot wait for the worlds to load.
    filter.fillForm();
    route.fillForm();
    Atlas.slider?.show();
    camera.measure();
    const shown = await gather().catch((error) => {
      if (turn === latest) byId("map").ariaBusy = false;
      if (!camera.scale) camera.flyTo(camera.fitting(chart.box)); // the rest of the chart may still be there
      throw error;
    });
    if (turn !== latest) return;

    const { world, range, finding, matches, journey } = shown;
    links.report({ finding, good: shown.prices?.title });
    if (world) followWithArea(world);
    shown.showPlace();
    shown.prices?.show();
    filter.show(matches);
    route.show(journey);
    showMarked(shown);
    document.title = [world?.title, chart.region.name].filter(Boolean).join(" · ");
    const isNew = world !== highlights.world;
    const stops = journey.stops ?? [journey.from, journey.to].filter(Boolean);
    Object.assign(highlights, {
      world: world ?? finding?.centre,
      range: world && range,
      matches: panel.tab() === "filter" ? (matches ?? finding?.worlds) : (finding?.worlds ?? matches),
      route: stops,
      joined: !!journey.stops,
    });

    // A link's view may come from a larger screen than this one.
    const subjects = panel.tab() === "route" ? stops : [world].filter(Boolean);
    const isUsable = asked && (camera.scale || subjects.every(({ point }) => camera.wouldSee(asked, point)));
    if (mustMove) camera.flyTo(isUsable ? asked : viewOf(shown));
    else if (world && isNew && !camera.sees(camera.toScreen(world.point), -40)) camera.flyTo(world.point);
    mustMove = false;
    byId("map").ariaBusy = false;
    viewport.redraw();
  }

  function pick(world) {
    if (!world) return;
    if (panel.tab() === "route") route.pick(world);
    else state.go({ world: world.address, tab: null });
  }

  function hover(world) {
    if (world !== highlights.hovered) viewport.redraw();
    highlights.hovered = world;
  }

  function shortcut(event) {
    if (event.target.matches("input[type=text], select, textarea") || document.querySelector("dialog[open]"))
      return;
    if (event.key === "Escape" && state.get("world")) state.go({ world: null, range: null });
    if (event.key === "/") {
      event.preventDefault();
      byId("search").focus();
    }
  }

  async function start() {
    byId("explorer").hidden = false;
    await chart.open();
    viewport.start();
    gestures.listen({ onPick: pick, onHover: hover, mustBeSure: () => panel.tab() === "route" });
    search.attach(byId("search"), {
      onChoose({ changes, page }) {
        if (page) return location.assign(page);
        byId("search").value = "";
        byId("map").focus(); // which gives it the arrow keys, and puts a phone's keyboard away
        state.go({ ...changes, view: null });
      },
    });
    addEventListener("keydown", shortcut);
    state.onChange = show;
    await show(true);
  }

  Atlas.started = start();
})();
