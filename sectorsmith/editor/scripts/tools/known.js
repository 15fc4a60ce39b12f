// The Known tool: painting what the players know. What they do not is dimmed.

import { entryList } from "../entries.js";
import { tint } from "../marks.js";
import { capitalised, chips, help, make } from "../parts.js";
import { ask, askerInOrder, change } from "../server.js";
import { brushHelp, brushSizes } from "./brush.js";

const { camera, chart, hexes, paths } = Atlas;
const MODES = [
  ["all", "All that is not secret"],
  ["some", "Only some facts"],
  ["erase", "Erase"],
];
const mode = chips("The players know", "radio", MODES, ["all"]);
const size = brushSizes();
const [holder, summary] = [make("div", { hidden: "" }), help()];
const askInOrder = askerInOrder();
let fields = null;
let areas = [];

function inWords({ near, within, subsector, hexes: all, fields: known }) {
  const listed = all && `${all.length} ${all.length === 1 ? "hex" : "hexes"}`;
  const where = listed ?? (near ? `Within ${within ?? 0} of ${near}` : `Subsector ${subsector}`);
  return `${where}: ${known?.join(", ") ?? "everything"}`;
}

const entries = entryList("known", "known area", inWords);
mode.element.onchange = () => holder.toggleAttribute("hidden", mode.chosen()[0] !== "some");

async function refresh() {
  if (!fields) {
    const { choices } = (await ask("entries", "known")).fields.find(({ key }) => key === "fields");
    fields ??= chips(
      "",
      "checkbox",
      choices.map(([key]) => [key, ["uwp", "pbg"].includes(key) ? key.toUpperCase() : capitalised(key)]),
      ["name", "port"],
    );
    holder.replaceChildren(fields.element);
  }
  areas = (await askInOrder("known")) ?? areas;
  summary.textContent = areas.length
    ? "In the dimmed hexes the players see only stars. They know every world where the crew has stopped."
    : "The players now know the whole chart. Once you paint a hex, they know only what is painted.";
  await entries.refresh();
}

function paint(painted) {
  const [erase, isSome] = ["erase", "some"].map((each) => mode.chosen()[0] === each);
  if (isSome && !fields?.chosen().length) throw new Error("Choose at least one fact.");
  const known = isSome ? fields.chosen() : null;
  return change("know", `${erase ? "Erase" : "Paint"} what the players know`, {
    hexes: painted,
    erase,
    known,
  });
}

function draw(context) {
  if (!areas.length) return;
  const fog = new OffscreenCanvas(camera.width, camera.height).getContext("2d");
  fog.fillStyle = chart.region.theme.paper;
  fog.fillRect(0, 0, camera.width, camera.height);
  fog.globalCompositeOperation = "destination-out";
  for (const [isWhole, positions] of areas)
    tint(fog, paths.ofHexes(positions.map(hexes.fromPair)), "#000", isWhole ? 1 : 0.5);
  context.save();
  context.globalAlpha = 0.7;
  context.drawImage(fog.canvas, 0, 0);
  context.restore();
  for (const [isWhole, positions] of areas) {
    tint(
      context,
      paths.ofHexes(positions.map(hexes.fromPair)),
      chart.region.theme.accent,
      isWhole ? 0.13 : 0.06,
    );
  }
}

export const known = {
  title: "Known",
  pane: make(
    "div",
    {},
    make("h2", {}, "What the players know"),
    summary,
    brushHelp(),
    mode.element,
    holder,
    size.element,
    make("h3", {}, "Known areas"),
    entries.element,
  ),
  refresh,
  draw,
  brush: () => (size.chosen()[0] === null ? null : { radius: size.chosen()[0], paint }),
};
