// The Routes tool: click one end and then the other.

import { entryList } from "../entries.js";
import { outline } from "../marks.js";
import { chips, help, make } from "../parts.js";
import { change } from "../server.js";

const { camera, hexes, paths, viewport } = Atlas;
const KINDS = [
  ["communication", "Communication"],
  ["trade", "Trade"],
  ["remove", "Take a route away"],
];
const kind = chips("Draw", "radio", KINDS, ["communication"]);
const hidden = chips("", "checkbox", [[true, "Hidden from the players"]]);
const entries = entryList(
  "route",
  "route",
  ({ from, to, kind: own, remove }) =>
    `${from} to ${to}: ${remove ? "taken away" : (own ?? "communication")}`,
);
let start = null;

function stop() {
  start = null;
  viewport.redraw();
}

function link(from, to) {
  const [chosen] = kind.chosen();
  const how = chosen === "remove" ? { remove: true } : { kind: chosen, hidden: hidden.chosen().length > 0 };
  const ends = { start: hexes.address(from), end: hexes.address(to) };
  return change("route", how.remove ? "Take a route away" : "Draw a route", { ...ends, ...how });
}

async function pick(end) {
  const from = start;
  if (from && !hexes.distance(from, end)) return stop();
  start = end; // at once, since the next click may come before this leg is saved
  try {
    if (from) await link(from, end);
  } catch (error) {
    if (start === end) start = from;
    throw error;
  }
}

function draw(context, hovered) {
  if (!start) return;
  const path = paths.ofHexes([start]);
  const [from, to] = [start, hovered ?? start].map(camera.pixelOf);
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
  outline(context, path);
}

kind.element.onchange = stop;
addEventListener("keydown", (event) => event.key === "Escape" && stop());

export const routes = {
  title: "Routes",
  pane: make(
    "div",
    {},
    make("h2", {}, "Routes"),
    help("Click each world along the route in turn. Press Esc, or click the last one again, to stop."),
    kind.element,
    hidden.element,
    make("h3", {}, "Your routes"),
    entries.element,
  ),
  refresh: entries.refresh,
  pick,
  draw,
};
