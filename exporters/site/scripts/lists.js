// Links to worlds, and long lists of them.
"use strict";

Atlas.lists = (() => {
  const { chart, state } = Atlas;
  const { make } = Atlas.dom;
  const AT_ONCE = 100;

  const link = (world, ...children) =>
    state.link(make("a", {}, ...children), { world: world.address, tab: null });

  /** What follows the name of a world or a polity: a tag if the players cannot see it. */
  const hiddenTag = ({ hidden }) => (hidden ? [" ", make("small", { class: "tag referee" }, "hidden")] : []);

  function entry(world, remark) {
    const notes = [world.hidden && "Hidden", remark?.(world), world.uwp, chart.hexOf(world)];
    return make(
      "li",
      {},
      link(world, make("span", {}, world.title), make("small", {}, notes.filter(Boolean).join(" · "))),
    );
  }

  return {
    link,
    hiddenTag,

    /** A list that grows at the press of a button. `remark` gives a few more words for a world. */
    worlds(worlds, remark) {
      const list = make("ul", { class: "entries" });
      const more = make("button", { type: "button" }, "Show more");
      more.onclick = () => {
        const shown = list.children.length;
        list.append(...worlds.slice(shown, shown + AT_ONCE).map((world) => entry(world, remark)));
        more.hidden = list.children.length === worlds.length;
      };
      more.click();
      return make("div", {}, list, more);
    },
  };
})();
