// A ship's way between two worlds, by the rules of pipeline/links/planner.py: the fewest jumps, then parsecs.
"use strict";

Atlas.planner = (() => {
  const { chart, hexes } = Atlas;

  // A binary heap of entries, each with a `rank` of numbers that are compared in turn.
  const before = (one, other) => (one.rank.map((value, at) => value - other.rank[at]).find(Boolean) ?? 0) < 0;

  function push(heap, entry) {
    let at = heap.length;
    for (; at > 0 && before(entry, heap[(at - 1) >> 1]); at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = entry;
  }

  function pop(heap) {
    const [first, last] = [heap[0], heap.pop()];
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && before(heap[child + 1], heap[child])) child++;
      if (!before(heap[child], last)) break;
      heap[at] = heap[child];
      at = child;
    }
    if (heap.length) heap[at] = last;
    return first;
  }

  function stopsTo(entry) {
    const stops = [];
    for (let step = entry; step; step = step.previous) stops.unshift(step.world);
    return stops;
  }

  return {
    /** The stops, ends included, or null if there is no way. Sectors are loaded as the search nears them. */
    async plan(start, end, { jump, avoid, refuel }) {
      const heap = [{ world: start, jumps: 0, parsecs: 0, rank: [] }];
      const best = new Map([[start, heap[0]]]);
      while (heap.length) {
        const entry = pop(heap);
        const here = entry.world;
        if (here === end) return stopsTo(entry);
        const isStop = here === start || (refuel in here.fuel && !avoid.includes(here.zone));
        if (best.get(here) !== entry || !isStop) continue;
        if (chart.missingNear(here, jump).length) await chart.loadNear(here, jump);
        for (const position of hexes.within(here, jump)) {
          const world = chart.worldAt(position);
          const [jumps, parsecs, known] = [
            entry.jumps + 1,
            entry.parsecs + position.parsecs,
            best.get(world),
          ];
          if (!world || (known && (known.jumps - jumps || known.parsecs - parsecs) <= 0)) continue;
          const left = hexes.distance(world, end);
          const rank = [jumps + Math.ceil(left / jump), parsecs + left, world.x, world.y, jumps, parsecs];
          best.set(world, { world, jumps, parsecs, rank, previous: entry });
          push(heap, best.get(world));
        }
      }
      return null;
    },
  };
})();
