// Reading an address that someone typed: other spellings are put right, and what is not understood is named.
"use strict";

Atlas.links = (() => {
  const { camera, chart, dom, state } = Atlas;
  const DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ";

  /** A reader that takes any value that the page offers in these elements, in either case. */
  function offeredBy(selector, attribute = "value") {
    return (typed) =>
      [...document.querySelectorAll(selector)]
        .map((element) => element.getAttribute(attribute))
        .find((value) => dom.folded(value) === dom.folded(typed));
  }

  function techLevel(typed) {
    const level = /^\d+$/.test(typed) ? Number(typed) : [...DIGITS].indexOf(typed.toUpperCase());
    return level >= 0 && String(level);
  }

  const offeredJump = offeredBy("[name=jump]");

  // Each returns a value in its usual spelling, or nothing if it has none. These keys take several values.
  const LIST_READERS = {
    port: (typed) => /^[A-HXY]$/i.test(typed) && typed.toUpperCase(),
    code: offeredBy("[name=code]"),
    star: offeredBy("[name=star]"),
    polity: (typed) =>
      Object.hasOwn(chart.region.polities, typed) ? typed : offeredBy("[name=polity] option")(typed),
    avoid: offeredBy("[name=avoid]"),
    hide: offeredBy("#layers input"),
  };

  // The same, for keys that take one value.
  const SINGLE_READERS = {
    "tech-min": techLevel,
    "tech-max": techLevel,
    sort: offeredBy("[name=sort] option"),
    jump: offeredJump,
    range: offeredJump,
    refuel: offeredBy("[name=refuel]"),
    tab: offeredBy("[role=tab]", "data-tab"),
    ago: (typed) => Atlas.slider && /^\d+$/.test(typed) && typed,
    area: (typed) => chart.area(typed.toUpperCase())?.id,
    view: (typed) => camera.parse(typed) && typed,
  };

  let refused = [];

  function keepUnderstood(key, read, values = [state.get(key)].filter(Boolean)) {
    const understood = values.map(read).filter(Boolean).join(",");
    refused.push(...values.filter((typed) => !read(typed)).map((typed) => `${key}=${typed}`));
    if (understood !== state.get(key)) state.amend({ [key]: understood });
  }

  return {
    /** Rewrites the address with only what is understood. */
    mend() {
      refused = [];
      for (const [key, read] of Object.entries(LIST_READERS)) keepUnderstood(key, read, state.list(key));
      for (const [key, read] of Object.entries(SINGLE_READERS)) keepUnderstood(key, read);
    },

    /** Says what was left out. `found` has the keys that are known only once loaded, and what each gave. */
    report(found) {
      for (const [key, thing] of Object.entries(found)) keepUnderstood(key, (typed) => thing && typed);
      const notice = dom.byId("refused");
      notice.textContent = `This chart has nothing for ${refused.join(" or ")} in the link, so that is left out.`;
      notice.hidden = !refused.length;
    },
  };
})();
