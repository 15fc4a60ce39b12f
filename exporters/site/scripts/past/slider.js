// The slider that plays the past. Its value is minus the years ago, so that time runs to the right.
"use strict";

Atlas.slider = (() => {
  const { annals, camera, hexes, records, state, viewport } = Atlas;
  const { byId, counted } = Atlas.dom;
  const YEARS_A_SECOND = 25;
  const TICK_MS = 80;
  const [input, play, onlyTurningPoints] = ["year", "play", "only-turning-points"].map(byId);
  const oldest = -Number(input.min);
  const present = byId("slider").dataset.year;
  const ago = () => 0 - Number(input.value);
  let playing = 0;
  let loaded = {};

  function dateOf(years) {
    if (present) return String(present - years);
    return years ? `${counted(years, "year")} ago` : "Today";
  }

  /** The events of the sectors in view, the latest first. A turning point is kept wherever it happened. */
  function eventsInView(sectors) {
    const asked = sectors.map((sector) => `${sector.id} ${Boolean(sector.events)}`).join();
    if (asked !== loaded.asked) loaded = { asked, events: records.events(sectors) };
    const isSeen = (position) => camera.sees(camera.pixelOf(hexes.fromPair(position)));
    return loaded.events.filter(
      ({ isTurningPoint, position }) =>
        isTurningPoint || (!onlyTurningPoints.checked && (!position || isSeen(position))),
    );
  }

  function showEvents(events) {
    const otherwise = events ? "Nothing is told of this year here." : "Zoom in to read the events.";
    annals.show(events ?? [], ago(), dateOf(ago()), otherwise);
    const years = (events ?? []).map((event) => event.ago);
    offer(
      "earlier",
      years.find((year) => year > ago()),
    );
    offer(
      "later",
      years.findLast((year) => year < ago()),
    );
    offer("today", ago() ? 0 : undefined);
  }

  /** Makes a button go to a year. It keeps the keyboard's focus when it has nowhere to go. */
  function offer(id, years) {
    byId(id).setAttribute("aria-disabled", years === undefined);
    byId(id).onclick = () => years === undefined || settle(years);
  }

  function moveTo(years) {
    input.value = -years;
    input.setAttribute("aria-valuetext", dateOf(years));
    byId("date").value = dateOf(years);
    viewport.redraw();
  }

  function pause() {
    clearInterval(playing);
    playing = 0;
    play.setAttribute("aria-pressed", false);
  }

  /** Puts the year in the address. The History tab opens, unless the reader is using another. */
  function settle(years) {
    pause();
    state.go({ ago: years, tab: state.get("tab") || (state.get("world") ? null : "history") });
  }

  function start() {
    const [first, began] = [ago() || oldest, performance.now()];
    settle(first);
    play.setAttribute("aria-pressed", true);
    playing = setInterval(() => {
      const years = Math.max(0, first - Math.floor(((performance.now() - began) * YEARS_A_SECOND) / 1000));
      if (years) moveTo(years);
      else settle(0);
    }, TICK_MS);
  }

  play.onclick = () => (playing ? settle(ago()) : start());
  input.oninput = () => {
    pause();
    moveTo(ago());
  };
  // A held key changes the year many times a second, and all of that is one step for Back.
  input.onchange = () => (ago() && state.get("ago") ? state.amend({ ago: ago() }) : settle(ago()));
  onlyTurningPoints.onchange = records.onLoad = viewport.redraw;
  addEventListener("popstate", () => {
    pause();
    Atlas.slider.show();
  });

  return {
    /** Agrees with the address, unless the past is playing. */
    show() {
      if (!playing) moveTo(Math.min(oldest, state.integer("ago", 0, Infinity) ?? 0));
    },

    /** Lists the year's events, and returns whether it drew the map, which it does for any year but this. */
    draw(context, sectors, shows, detailed) {
      const isWanted = ago() || state.get("tab") === "history";
      const events = isWanted && detailed ? eventsInView(sectors) : null;
      showEvents(events);
      if (ago()) Atlas.yesteryear.draw(context, sectors, shows, detailed, ago(), events ?? []);
      return ago() > 0;
    },
  };
})();
