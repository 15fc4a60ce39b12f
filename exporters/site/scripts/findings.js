// One of the graph's findings, as the address names it: `main-1`, `cluster-2`, `chokepoint-3` or `chokepoints`.
"use strict";

Atlas.findings = (() => {
  const { chart, hexes } = Atlas;
  const { counted } = Atlas.dom;
  const JUMP = 2;

  const neighbours = (world) => hexes.within(world, JUMP).map(chart.worldAt).filter(Boolean);

  /** The worlds that lose their path to the largest remaining group when `closed` is taken away. */
  async function cutOffBy(closed) {
    await chart.everyWorld();
    const reached = new Set([closed]);
    const groups = neighbours(closed).map((start) => {
      const group = reached.has(start) ? [] : [start];
      reached.add(start);
      for (const world of group) {
        const fresh = neighbours(world).filter((other) => !reached.has(other));
        for (const other of fresh) reached.add(other);
        group.push(...fresh);
      }
      return group;
    });
    groups.sort((one, other) => other.length - one.length);
    return groups.slice(1).flat();
  }

  async function group(kind, { name, worlds }, words) {
    return {
      title: `The ${name} ${kind}`,
      words: `${counted(worlds.length, "world")}, ${words}.`,
      worlds: await Promise.all(worlds.map(chart.find)),
    };
  }

  const KINDS = {
    main: (found) => group("main", found, "joined by jump-1"),
    cluster: (found) => group("cluster", found, "with no jump-2 path to the largest body of worlds"),

    async chokepoint({ hex }) {
      const centre = await chart.find(hex);
      const behind = await cutOffBy(centre);
      return {
        title: `The ${centre.title} chokepoint`,
        words: `Closing it cuts ${counted(behind.length, "world")} off from the rest at jump-2.`,
        worlds: [centre, ...behind],
        remark: (world) => world === centre && "The chokepoint",
        centre,
      };
    },
  };

  async function allChokepoints(points) {
    const worlds = await Promise.all(points.map(({ hex }) => chart.find(hex)));
    return {
      title: "Chokepoints",
      words: `${counted(worlds.length, "world")} on which others depend for their jump-2 path to the rest.`,
      worlds,
      remark: (world) => `Cuts off ${points[worlds.indexOf(world)].cuts_off}`,
      stepTo: (world) => ({ finding: `chokepoint-${worlds.indexOf(world) + 1}` }),
    };
  }

  return {
    /** Its title, a sentence about it and its worlds, or null if there is no such finding. */
    async find(id) {
      if (id === "chokepoints") return allChokepoints((await chart.findings()).chokepoints);
      const [, kind, number] = /^(main|cluster|chokepoint)-(\d+)$/.exec(id) ?? [];
      const found = kind && (await chart.findings())[`${kind}s`][number - 1];
      return found ? KINDS[kind](found) : null;
    },
  };
})();
