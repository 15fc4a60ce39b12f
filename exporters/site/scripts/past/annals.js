// The History tab: the events of the year on the map, and those just before it.
"use strict";

Atlas.annals = (() => {
  const { chart, hexes, parts, state } = Atlas;
  const { byId, make } = Atlas.dom;
  const LISTED = 12; // at least: the year's own are all listed
  let shown = null;

  function piece([text, address, page]) {
    if (page) return make("a", { href: page }, text);
    if (!address || !chart.subsectorAt(hexes.parse(address))) return text;
    return state.link(make("a", {}, text), { world: address, tab: null });
  }

  function item({ id, date, heading, words, isTurningPoint, secret, hidden, sector }) {
    const href = `${sector.folder}timeline.html#${encodeURIComponent(id)}`;
    const body = make("div", {}, make("b", {}, heading), ...parts.hiddenTag({ hidden }));
    body.append(make("p", {}, ...words.map(piece)));
    if (secret) body.append(make("p", { class: "truth" }, secret));
    return make(
      "li",
      { class: isTurningPoint ? "turning-point" : "" },
      make("a", { class: "date", href }, date),
      body,
    );
  }

  const list = (events) => make("ol", { class: "timeline" }, ...events.map(item));

  return {
    /** `events` are the latest first. `otherwise` is said if the year has none. */
    show(events, ago, title, otherwise) {
      const own = events.filter((event) => event.ago === ago).reverse();
      const before = events.filter((event) => event.ago > ago).slice(0, Math.max(3, LISTED - own.length));
      const subject = [title, otherwise, ...[...own, ...before].map((event) => event.id)].join();
      if (subject === shown) return;
      shown = subject;
      byId("annals").replaceChildren(
        make("h2", {}, title),
        own.length ? list(own) : make("p", { class: "soft" }, otherwise),
        ...(before.length ? [make("h3", {}, "Before that"), list(before)] : []),
      );
    },
  };
})();
