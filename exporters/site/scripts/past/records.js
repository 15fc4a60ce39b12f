// What each sector was like in a year, and what had happened by then. Time is counted in years ago.
"use strict";

Atlas.records = (() => {
  const { hexes, store } = Atlas;
  const wanted = new Set();

  /** A sector's `past` or `events` if they are here. If not, they are sent for. */
  function part(sector, name) {
    const path = `${sector.folder}${name}.js`;
    if (!wanted.has(path)) {
      wanted.add(path);
      store.load(path).then((data) => {
        sector[name] = data;
        records.onLoad();
      });
    }
    return sector[name];
  }

  const records = {
    onLoad() {},

    /** The hexes of these sectors that were held then, each with its `polity`. */
    heldHexes(sectors, ago) {
      return sectors.flatMap((sector) =>
        (part(sector, "past")?.hexes ?? []).flatMap(([x, y, turns]) => {
          const polity = sector.past.polities[turns.findLast(([year]) => year >= ago)?.[1]];
          return polity ? { x, y, polity } : [];
        }),
      );
    },

    /** The worlds of these sectors, each with what it was then. */
    worlds(sectors, ago) {
      const stood = ({ capital, founded, fell }) => capital && founded >= ago && (fell ?? -1) < ago;
      return sectors.flatMap((sector) => {
        if (!part(sector, "past") || !sector.mapData) return [];
        const states = Object.values(sector.past.polities).filter(stood);
        const capitals = new Set(states.map(({ capital }) => hexes.address(hexes.fromPair(capital))));
        return sector.mapData.worlds.map((world) => {
          const { from = -1, to, mother } = sector.past.worlds[world.hex] ?? {};
          const [peopled, capital] = [from >= ago && (to ?? -1) < ago, capitals.has(world.address)];
          return { ...world, peopled, capital, age: from - ago, mother: hexes.fromPair(mother) };
        });
      });
    },

    /** The events of these sectors, each once, the latest first. */
    events(sectors) {
      const all = sectors.flatMap((sector) =>
        (part(sector, "events") ?? []).map((event) => [event.id, { ...event, sector }]),
      );
      return [...new Map(all).values()].reverse().sort((one, other) => one.ago - other.ago);
    },
  };
  return records;
})();
