// Links to worlds, and long lists of them.
"use strict";

Atlas.lists = (() => {
  const { chart, state } = Atlas;
  const { make } = Atlas.dom;
  const AT_ONCE = 100;
  const lengths = new Map(); // how far the reader has unrolled each list, by the addresses in it

  const toDossier = (world) => ({ world: world.address, tab: null });
  const link = (world, ...children) => state.link(make("a", {}, ...children), toDossier(world));

  function entry(world, remark, stepTo) {
    const notes = [world.hidden && "Hidden", remark?.(world), world.uwp, chart.hexOf(world)];
    const words = [make("span", {}, world.title), make("small", {}, notes.filter(Boolean).join(" · "))];
    return make("li", {}, state.link(make("a", {}, ...words), stepTo(world)));
  }

  return {
    link,

    /** A list that grows at the press of a button. `remark` gives more words for a world, and `stepTo` its link. */
    worlds(worlds, remark, stepTo = toDossier) {
      const key = worlds.map(({ address }) => address).join();
      const list = make("ul", { class: "entries" });
      const more = make("button", { type: "button" }, "Show more");
      const unroll = (length) => {
        list.append(
          ...worlds.slice(list.children.length, length).map((world) => entry(world, remark, stepTo)),
        );
        more.hidden = length >= worlds.length;
      };
      more.onclick = () => {
        const shown = list.children.length;
        lengths.set(key, shown + AT_ONCE);
        unroll(shown + AT_ONCE);
        list.children[shown].firstChild.focus();
      };
      unroll(lengths.get(key) ?? AT_ONCE);
      return make("div", {}, list, more);
    },
  };
})();
