// Finding a world, a sector, a subsector or a polity by what is typed.
"use strict";

Atlas.search = (() => {
  const { camera, chart, dom, hexes } = Atlas;
  const FIRST_SHOWN = 12;
  const MORE_SHOWN = 100;

  /** Lower is better: the whole name, its start, the start of a word, then anywhere. Null for no match. */
  function rank(name, query) {
    const at = name.indexOf(query);
    if (at < 0) return null;
    if (at === 0) return name === query ? 0 : 1;
    return name.includes(` ${query}`) ? 2 : 3;
  }

  function worldOption(world) {
    const where = [world.hex, chart.subsectorAt(world).name, chart.sectors.size > 1 && world.sector.name];
    const detail = [world.hidden && "Hidden", world.uwp, ...where].filter(Boolean).join(" · ");
    return { name: world.title, detail, world, changes: { world: world.address, tab: null } };
  }

  function otherOptions() {
    const area = ({ id, name }, detail) => ({
      name,
      detail,
      changes: { area: id, world: null, finding: null, tab: null },
    });
    return [
      ...[...chart.sectors.values()].flatMap((sector) => [
        area(sector, `Sector ${sector.id}`),
        ...sector.subsectors.map((each) => area(each, `Subsector ${each.letter} of ${sector.name}`)),
      ]),
      ...Object.entries(chart.region.polities).map(([id, { name, code, hidden }]) => {
        return {
          name,
          detail: `${hidden ? "Hidden polity" : "Polity"} ${code}`,
          changes: { polity: id, tab: "filter" },
        };
      }),
    ];
  }

  async function matches(text, worldsOnly) {
    if (text.includes(",") && hexes.parse(text))
      return [await chart.find(text)].filter(Boolean).map(worldOption);
    const query = dom.folded(text);
    const ranked = [];
    const inView = chart.sectorAt(hexes.positionAt(camera));
    for (const world of await chart.everyWorld()) {
      world.folded ??= dom.folded(world.name ?? "");
      // A bare hex may be in any sector: the one in view comes first.
      const score = world.hex === query ? -1 - (world.sector === inView) : rank(world.folded, query);
      if (score !== null) ranked.push({ score, name: world.title, world });
    }
    for (const option of worldsOnly ? [] : otherOptions()) {
      const score = rank(dom.folded(option.name), query);
      if (score !== null) ranked.push({ ...option, score: score + 0.5 });
    }
    for (const option of worldsOnly ? [] : ((await Atlas.placeNames?.options(query)) ?? [])) {
      // There are so many that they come last, unless the whole name was typed.
      const score = rank(dom.folded(option.name), query);
      ranked.push({ ...option, score: score ? score + 4 : 0.75 });
    }
    ranked.sort((one, other) => one.score - other.score || dom.compareText(one.name, other.name));
    return ranked.map((option) => (option.world ? worldOption(option.world) : option));
  }

  return {
    /**
     * Makes a text field a combobox. `onChoose` gets an option, with its `changes` and perhaps its `world`.
     * With `onUnmatched`, leaving an edited field chooses too, or passes that the text that matched nothing.
     */
    attach(input, { onChoose, onUnmatched, worldsOnly = false }) {
      const list = dom.byId(input.getAttribute("aria-controls"));
      let options = [];
      let active = 0;
      let searching = Promise.resolve();

      function show(open) {
        list.hidden = !open;
        input.setAttribute("aria-expanded", open);
        input.setAttribute("aria-activedescendant", open && options.length ? `${list.id}-${active}` : "");
        for (const [index, item] of [...list.children].entries()) {
          item.setAttribute("aria-selected", options.length > 0 && index === active);
        }
        if (open) list.children[active]?.scrollIntoView({ block: "nearest" });
      }

      function choose(option) {
        if (option.showsMore) return update(options.length - 1 + MORE_SHOWN, options.length - 1);
        show(false);
        delete input.dataset.edited;
        onChoose(option);
      }

      async function leave() {
        show(false);
        if (!onUnmatched || !input.dataset.edited) return;
        const text = input.value.trim();
        if (text) await searching;
        if (text !== input.value.trim()) return; // the reader has come back and typed on
        delete input.dataset.edited;
        if (text && options.length) onChoose(options[options[active].showsMore ? 0 : active]);
        else onUnmatched(text);
      }

      async function update(most = FIRST_SHOWN, first = 0) {
        const text = input.value;
        const found = text.trim() ? await matches(text, worldsOnly) : [];
        if (text !== input.value) return;
        [options, active] = [found.slice(0, most), first];
        if (found.length > most)
          options.push({ name: "Show more", detail: `${most} of ${found.length} matches`, showsMore: true });
        const items = options.map((option, index) => {
          const attributes = { id: `${list.id}-${index}`, role: "option", onclick: () => choose(option) };
          return dom.make("li", attributes, option.name, dom.make("small", {}, option.detail));
        });
        const nothing = dom.make(
          "li",
          { role: "option", "aria-disabled": true },
          "Nothing on the chart matches.",
        );
        list.replaceChildren(...(items.length ? items : [nothing]));
        show(Boolean(text.trim()) && document.activeElement === input);
      }

      input.oninput = () => {
        input.dataset.edited = true;
        searching = update();
      };
      input.onfocus = () => input.select();
      input.onblur = leave;
      list.onmousedown = (event) => event.preventDefault(); // or the field would lose focus before the click
      input.onkeydown = async (event) => {
        const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (step && options.length) {
          event.preventDefault();
          active = (active + (list.hidden ? 0 : step) + options.length) % options.length;
          show(true);
        } else if (event.key === "Escape") {
          if (list.hidden) dom.byId("map").focus();
          show(false);
        } else if (event.key === "Enter" && !event.isComposing) {
          const text = input.value;
          await (list.hidden ? update() : searching);
          // The first search waits for every sector, and by then the reader may have moved on.
          if (text !== input.value || document.activeElement !== input) return;
          if (options.length) choose(options[active]);
          else if (onUnmatched) leave();
        }
      };
    },
  };
})();
