// The Prices tab: the map coloured by the price of one good, its key, and the best places to trade it.
"use strict";

Atlas.prices = (() => {
  const { camera, chart, hexes, lettering, lists, panel, parts, state, store, tiles, viewport } = Atlas;
  const { byId, make } = Atlas.dom;
  // From dear to cheap. Orange and blue stay apart for colour-blind readers, and each deepens from the grey.
  const COLOURS = ["#a63c00", "#e8730c", "#fdb863", "#9a9a9a", "#92c5f0", "#3b8fe0", "#1450b4"];
  const LONGEST_LIST = 8;
  const form = byId("prices");
  const figure = (number) => number.toLocaleString("en");
  let quotes = [];

  /** The colour of a DM to buy, in steps of two. */
  const colourOf = (dm) => COLOURS[3 + Math.sign(dm) * Math.min(3, Math.ceil(Math.abs(dm) / 2))];

  async function load() {
    await chart.everyWorld();
    return Promise.all([...chart.sectors.values()].map((sector) => store.load(`${sector.folder}prices.js`)));
  }

  /** Each market's price for the good with this number, the cheapest first. */
  function quotesOf(sectors, number) {
    const all = sectors.flatMap((sector) =>
      sector.worlds.map(([x, y, list]) => {
        const [dm, buy, sell, legal] = sector.lists[list][number];
        return { world: chart.worldAt({ x, y }), dm, buy, sell, legal };
      }),
    );
    return all.sort((one, other) => other.dm - one.dm);
  }

  function key() {
    const rows = [...Map.groupBy(quotes, ({ dm }) => dm)].map(([dm, alike]) => {
      const figures = [alike[0].buy, alike[0].sell, alike.length].map(figure);
      return [make("i", { style: `background: ${colourOf(dm)}` }), dm > 0 ? `+${dm}` : dm, ...figures];
    });
    const banned = quotes.filter(({ legal }) => !legal).length;
    if (banned) rows.push([make("i", { class: "banned" }), "Banned", "", "", figure(banned)]);
    return parts.table(["", "DM to buy", "To buy", "To sell", "Worlds"], rows);
  }

  /** The markets with the best price: of those that tie, the nearest to the ship. */
  function best(heading, side, sign) {
    const ship = chart.region.voyage?.ship;
    const away = ({ world }) => (ship ? hexes.distance(ship, world) : 0);
    const chosen = quotes
      .filter(({ dm }) => sign * dm > 0)
      .sort((one, other) => sign * (other.dm - one.dm) || away(one) - away(other))
      .slice(0, LONGEST_LIST);
    const notes = new Map(
      chosen.map((quote) => [
        quote.world,
        [`Cr${figure(quote[side])}`, ship && `${away(quote)} pc`, !quote.legal && "banned"].filter(Boolean),
      ]),
    );
    const list = lists.worlds([...notes.keys()], (world) => notes.get(world).join(" · "));
    return chosen.length ? [make("h3", {}, heading), list] : [];
  }

  function describe(good) {
    const words = `The base price is Cr${figure(good.base)} a ton, and these are the means. Close up, a hex shows what it pays.`;
    const summary = make("p", { class: "soft" }, words);
    return [summary, key(), ...best("Cheapest to buy", "buy", 1), ...best("Best to sell", "sell", -1)];
  }

  function drawQuote(context, { world, dm, sell, legal }) {
    const { x, y } = camera.toScreen(world.point);
    if (!camera.sees({ x, y }, camera.zoom)) return;
    const { ink, field } = chart.region.theme;
    const near = camera.zoom >= tiles.NEAR;
    context.beginPath();
    for (const corner of hexes.corners(world).map(camera.toScreen))
      context.lineTo(x + 0.92 * (corner.x - x), y + 0.92 * (corner.y - y));
    context.closePath();
    context.fillStyle = context.strokeStyle = colourOf(dm);
    context.globalAlpha = near ? 0.25 : camera.zoom < 16 ? 1 : 0.45;
    context.fill();
    context.globalAlpha = 1;
    context.lineWidth = near ? 3 : 1;
    context.stroke();
    if (!legal && camera.zoom >= 12) {
      Object.assign(context, { strokeStyle: ink, lineWidth: 1.3 });
      context.setLineDash([4, 4]);
      context.stroke();
      context.setLineDash([]);
    }
    if (!near) return;
    const width = context.measureText(figure(sell)).width + 8;
    const top = y - 0.49 * camera.zoom;
    context.fillStyle = field;
    context.fillRect(x - width / 2, top, width, 14);
    context.fillStyle = ink;
    context.fillText(figure(sell), x, top + 8);
  }

  state.bind(form);
  viewport.overlays.push((context) => {
    lettering.setBadgeType(context, 11);
    for (const quote of quotes) drawQuote(context, quote);
  });

  return {
    /** Loads what the address asks for. Returns the good's name, if any, and a function that shows it. */
    async prepare() {
      const sectors = state.get("good") || panel.tab() === "prices" ? await load() : [];
      const goods = sectors.find((sector) => sector.goods.length)?.goods ?? [];
      const good = goods.find(({ id }) => id === state.get("good").toLowerCase());
      return {
        title: good && `Prices: ${good.name}`,
        show() {
          const select = form.elements.good;
          if (select.length === 1) select.append(...goods.map(({ id, name }) => new Option(name, id)));
          select.value = good?.id ?? "";
          quotes = good ? quotesOf(sectors, goods.indexOf(good)) : [];
          const none = goods.length ? [] : [make("p", { class: "soft" }, "No market is known.")];
          byId("price-key").replaceChildren(...(good ? describe(good) : none));
        },
      };
    },
  };
})();
