// The page of a place. Every change goes into the address, and `show` makes the page agree with it.
"use strict";

(() => {
  const { cells, facts, marks, stage, state, surfaces } = Atlas;
  const { byId, compareText, make } = Atlas.dom;
  const DEFAULTS = { show: "globe", layer: "terrain" };
  let scene = null;
  let latest = 0;

  function trouble(words) {
    byId("trouble").textContent = words ?? "";
    byId("trouble").hidden = !words;
    byId("viewer").hidden = byId("reading").hidden = Boolean(words);
  }

  function showSystem(system, hex, current) {
    const links = system.places.map((place) => {
      const dot = make("i", { class: place.kind, style: `background: ${place.colours[0]}` });
      const link = make(
        "a",
        { title: place.kindName },
        dot,
        make("b", {}, place.id),
        place.name ?? (place.main ? place.title : ""),
      );
      if (place === current) link.setAttribute("aria-current", "page");
      return state.link(link, { at: `${hex}/${place.id}`, hex: null });
    });
    const hadFocus = byId("places").contains(document.activeElement);
    byId("places").replaceChildren(...links);
    const link = byId("places").querySelector("[aria-current]");
    if (link)
      byId("places").scrollLeft = link.offsetLeft + (link.offsetWidth - byId("places").clientWidth) / 2;
    if (hadFocus) link?.focus();
    byId("system-link").textContent = `${system.title} system${system.hidden ? " (hidden)" : ""}`;
    byId("system-link").href = `../../index.html#world=${system.address}`;
  }

  function showPlace({ place, surface }) {
    document.title = `${place.title} · ${place.kindName}`;
    byId("dossier").replaceChildren(...Atlas.placeDossier.elements(place));
    byId("no-map").textContent = place.noMap ?? "";
    for (const id of ["controls", "find", "map-key"]) byId(id).hidden = !surface;
    if (!surface) return;
    byId("controls").querySelector("[value=nations]").parentNode.hidden = !surface.nations.length;
    const option = (each) => make("option", { value: cells.labels[each.cell] }, facts.named(each));
    const named = [...surface.settlements, ...surface.features].sort((one, other) =>
      compareText(one.name, other.name),
    );
    byId("find").replaceChildren(make("option", { value: "" }, "Go to…"), ...named.map(option));
  }

  function showLegend({ surface, layer }) {
    const swatch = (style) => make("i", { style });
    const colours = layer.legend.map(([words, colour]) => [
      swatch(`background: ${surfaces.css(colour)}`),
      words,
    ]);
    const symbols = marks.legend(surface).map(([words, { colour, steps }]) => {
      const icon = make("i", { class: "symbol" });
      icon.innerHTML = `<svg viewBox="-9 -9 18 18" aria-hidden="true"><path d="${steps}" fill="${colour}"/></svg>`;
      return [icon, words];
    });
    byId("legend").replaceChildren(...[...colours, ...symbols].map((parts) => make("li", {}, ...parts)));
  }

  /** Shows the layer and the hex that the address names, and returns that hex's cell or null. */
  function showSurface(address) {
    const { surface } = scene;
    const layer = surfaces.layer(surface, state.get("layer"));
    if (layer.name !== scene.layer.name) {
      scene.layer = layer;
      byId("map-key").open = true;
    }
    Object.assign(scene, { hexes: state.get("grid") === "on", hasNames: state.get("names") !== "off" });
    state.fill(byId("controls"), DEFAULTS);
    byId("controls").elements.layer.value = layer.name;
    showLegend(scene);
    const hex = state.get("hex");
    const cell = cells.labels.indexOf(hex);
    byId("find").value = hex;
    byId("find").value ||= "";
    byId("announcer").textContent = cell < 0 ? "" : facts.line(surface, cell);
    byId("cell").replaceChildren(
      ...(cell < 0 ? [`This map has no hex ${hex}.`] : facts.card(surface, cell, address)),
    );
    return cell < 0 ? null : cell;
  }

  async function show(mustAim) {
    const turn = ++latest;
    const [, hex, id] =
      state
        .get("at")
        .toLowerCase()
        .match(/^(\d{4})(?:\/(.*))?$/) ?? [];
    if (!hex) return trouble("This address names no place. One that does ends like this: #at=0304/d2");
    const system = await surfaces.system(location.href, hex).catch(() => null);
    if (turn !== latest) return;
    byId("system").hidden = !system;
    if (!system) return trouble(`The places of ${hex} could not be loaded. Has this atlas a system there?`);
    const place = system.places.find((each) => (id ? each.id === id : each.main));
    if (!place) {
      showSystem(system, hex);
      scene = null;
      return trouble(
        `${system.title} has no place ${id}. It has ${system.places.map((each) => each.id).join(", ")}.`,
      );
    }
    if (place !== scene?.place) {
      const loaded = await surfaces.scene(location.href, hex, place).catch(() => null);
      if (turn !== latest) return;
      showSystem(system, hex, place);
      scene = loaded;
      if (!scene) return trouble(`The map of ${place.title} could not be loaded. Is the whole atlas here?`);
      showPlace(scene);
    }
    trouble(null);
    if (mustAim) byId("reading").scrollTop = 0;
    byId("cell").hidden = !(scene.surface && state.get("hex"));
    stage.show(scene, scene.surface ? showSurface(`${system.address}/${place.id}`) : null, mustAim);
  }

  state.bind(byId("controls"), DEFAULTS);
  state.onChange = show;
  show(true);
})();
