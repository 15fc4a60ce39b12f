// The Place tab: a world's dossier, or else a finding, a subsector, a sector or the region.
"use strict";

Atlas.place = (() => {
  const { chart, diagrams, folds, hexes, lists, parts, state } = Atlas;
  const { byId, counted, make } = Atlas.dom;
  const holder = byId("place");
  const scrolls = new Map(); // where the reader left each list
  let shown = null;
  let shownVersion = 0;

  const areaLink = ({ id }, ...children) => state.link(make("a", {}, ...children), { area: id, world: null });
  const heading = (title, ...words) => [make("h2", {}, title), make("p", { class: "soft" }, ...words)];

  /** A dossier's links are written for its sector's folder. Here they lead from the root, or stay on the map. */
  function rebaseLinks(dossier, world) {
    const folder = new URL(world.sector.folder, location.href);
    for (const link of dossier.querySelectorAll("a")) {
      const address = link.dataset.world;
      if (!address) link.href = new URL(link.getAttribute("href"), folder);
      else if (chart.subsectorAt(hexes.parse(address))) state.link(link, { world: address });
      else link.replaceWith(make("span", { title: "Off the chart" }, link.textContent));
    }
  }

  async function copyLink(button, world) {
    const link = new URL(`#world=${world.address}`, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      button.textContent = "Link copied";
    } catch {
      prompt("Copy this link", link); // a browser may keep its clipboard from the page
    }
  }

  function tools(world) {
    const made = byId("world-tools").content.firstElementChild.cloneNode(true);
    for (const button of made.querySelectorAll("[data-end]")) {
      button.onclick = () => Atlas.route.setEnd(button.dataset.end, world);
    }
    made.querySelector("[data-copy]").onclick = (event) => copyLink(event.target, world);
    made.onchange = ({ target }) => {
      Atlas.panel.makeRoom();
      state.go({ range: target.value, ...(target.value && { view: null }) });
    };
    return made;
  }

  async function dossierOf(world) {
    const data = await chart.dossiersOf(world);
    const dossier = make("article", { class: "dossier" });
    dossier.innerHTML = data.dossiers[world.hex];
    rebaseLinks(dossier, world);
    folds.arrange(dossier);
    diagrams.addTo(dossier, data.diagrams[world.hex]);
    const close = make("button", { type: "button", class: "close", "aria-label": "Close the dossier" }, "×");
    close.onclick = () => state.go({ world: null, range: null });
    dossier.querySelector("header").append(close);
    const picture = dossier.querySelector(":scope > :is([data-place], .diagram)");
    (picture ?? dossier.querySelector("header")).after(tools(world));
    return [dossier];
  }

  async function inRange(world, range) {
    await chart.loadNear(world, range);
    const around = hexes.within(world, range);
    const worlds = around.map(chart.worldAt).filter(Boolean);
    const words = `${counted(worlds.length, "system")} within jump-${range}`;
    const summary = make("summary", {}, around.every(chart.subsectorAt) ? words : `${words}, on this chart`);
    return make(
      "details",
      {},
      summary,
      lists.worlds(worlds, (other) => `${hexes.distance(world, other)} pc`),
    );
  }

  function aboutSector(sector) {
    const cells = [...hexes.LETTERS].map((letter) => {
      const subsector = chart.area(`${sector.id}:${letter}`);
      const mark = make("b", {}, letter);
      if (!subsector) return make("li", {}, make("span", {}, mark, make("small", {}, "Uncharted")));
      return make("li", {}, areaLink(subsector, mark, make("span", {}, subsector.name)));
    });
    const polities = [...new Set(sector.borders.map(([id]) => id))].map((id) => chart.region.polities[id]);
    const entries = polities
      .sort((one, other) => other.hexes - one.hexes)
      .map(({ name, code, colour, link, hidden }) => {
        const swatch = make("span", { class: "swatch", style: `color: ${colour}` });
        return make(
          "li",
          {},
          make(
            "a",
            { href: link },
            make("span", {}, swatch, name, ...parts.hiddenTag({ hidden })),
            make("small", {}, code),
          ),
        );
      });
    const page = make("a", { href: `${sector.folder}index.html` }, "Gazetteer and files");
    return [
      ...heading(sector.name, `Sector ${sector.id} · ${counted(sector.size, "system")} · `, page),
      make("ul", { class: "subsectors", "aria-label": "Subsectors" }, ...cells),
      ...(entries.length ? [make("h3", {}, "Polities"), make("ul", { class: "entries" }, ...entries)] : []),
    ];
  }

  async function aboutSubsector({ name, letter, span }) {
    const sector = chart.sectorAt(span[0]);
    await chart.load(sector);
    const worlds = sector.mapData.worlds.filter((world) => hexes.letterOf(world) === letter);
    const page = make("a", { href: `${sector.folder}${letter}.html` }, "As one page");
    const words = [
      `Subsector ${letter} of `,
      areaLink(sector, sector.name),
      ` · ${counted(worlds.length, "system")} · `,
    ];
    return [...heading(name, ...words, page), lists.worlds(worlds)];
  }

  function aboutRegion() {
    const sectors = [...chart.sectors.values()];
    if (sectors.length === 1) return aboutSector(sectors[0]);
    const size = sectors.reduce((sum, sector) => sum + sector.size, 0);
    const entries = sectors.map((sector) => {
      const notes = make("small", {}, `${counted(sector.size, "system")} · ${sector.id}`);
      return make("li", {}, areaLink(sector, make("span", {}, sector.name), notes));
    });
    return [
      ...heading(chart.region.name, `${counted(size, "system")} in ${counted(sectors.length, "sector")}`),
      make("ul", { class: "entries" }, ...entries),
    ];
  }

  function contents(world, finding) {
    if (world) return dossierOf(world);
    const position = hexes.parse(state.get("world"));
    if (position && !chart.subsectorAt(position))
      return heading(
        "Off the chart",
        `This chart has no system at ${state.get("world")}. It ends before that hex.`,
      );
    if (state.get("world"))
      return heading("No such world", `This chart has no system at ${state.get("world")}.`);
    if (finding)
      return [
        ...heading(finding.title, finding.words),
        lists.worlds(finding.worlds, finding.remark, finding.stepTo),
      ];
    const area = chart.area(state.get("area"));
    if (!area) return aboutRegion();
    return area.letter ? aboutSubsector(area) : aboutSector(area);
  }

  return {
    /** Loads what the tab needs, and returns a function that shows it. */
    async prepare(world, range, finding) {
      const subject = world?.address ?? ["world", "finding", "area"].map(state.get).join();
      const { version } = chart;
      const elements = subject === shown && version === shownVersion ? null : await contents(world, finding);
      const reach = world && range ? [await inRange(world, range)] : [];
      return () => {
        if (elements) {
          const hadFocus = holder.contains(document.activeElement);
          scrolls.set(shown, holder.parentNode.scrollTop);
          holder.replaceChildren(...elements);
          if (subject !== shown) holder.parentNode.scrollTop = (!world && scrolls.get(subject)) || 0;
          if (hadFocus) holder.parentNode.focus({ preventScroll: true });
          byId("announcer").textContent = holder.querySelector("h2").textContent;
          [shown, shownVersion] = [subject, version];
        }
        byId("welcome").hidden = Boolean(world);
        byId("in-range")?.replaceChildren(...reach);
        state.fill(holder);
      };
    },
  };
})();
