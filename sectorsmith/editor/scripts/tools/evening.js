// The Evening tool: a world's visit and surface, the crew's log, and the news.

import { choose, chosenHex, drawChosen, openSurface } from "../chosen.js";
import { editEntry, entryList } from "../entries.js";
import { SubjectForm } from "../form.js";
import { button, help, make, row, shortHex } from "../parts.js";
import { askerInOrder, status } from "../server.js";
import { openVisit } from "../visit.js";

const { chart, hexes } = Atlas;
const NEWS = ["text", "week", "hex", "secret", "hidden"];
const PAST = ["text", "years_ago", "hex", "polity", "joins", "secret", "hidden"];
const presentHex = () => chosenHex() ?? hexes.parse(status.ship ?? "");
const named = (hex) => chart.worldAt(hexes.parse(hex))?.title ?? hex;

function visitInWords({ week, until, hex, lot = [], patron = [], ship = [], rumour = [] }) {
  const weeks = until > week ? `Weeks ${week} to ${until}` : `Week ${week}`;
  const rumours = rumour.length ? [Atlas.dom.counted(rumour.length, "rumour")] : [];
  const own = [...lot.map(({ good }) => good), ...[...patron, ...ship].map(({ name }) => name), ...rumours];
  return `${weeks}, ${named(hex)}${own.length ? `: ${own.join(", ")}` : ""}`;
}

const lists = {
  "The crew’s log": entryList(
    "stop",
    "stop",
    ({ week, hex, note }) => `Week ${week}, ${named(hex)}${note ? `: ${note}` : ""}`,
  ),
  News: entryList("event", "news", ({ week, hex, text }) => `Week ${week}, ${named(hex)}: ${text}`, {
    test: (entry) => "week" in entry,
    keys: NEWS,
  }),
  "Your own lots, patrons, ships and rumours": entryList("visit", "visit", visitInWords),
  "Events of the past": entryList(
    "event",
    "past event",
    ({ years_ago, text }) => `${years_ago} years ago: ${text}`,
    {
      test: (entry) => "years_ago" in entry,
      keys: PAST,
    },
  ),
};
const ship = new SubjectForm({ table: "ship" }, { groups: { "The crew’s ship": [] } });
const here = make("header");
const askInOrder = askerInOrder();

async function showHere() {
  const position = presentHex();
  if (!position) {
    return here.replaceChildren(
      make("h2", {}, "The evening"),
      help("Click a world to visit it, log a stop there or post its news."),
    );
  }
  const hex = shortHex(position);
  const world = await askInOrder("form", { table: "world", id: hex });
  if (!world || !presentHex() || shortHex(presentHex()) !== hex) return;
  const { title, isEmpty } = world;
  const add = (table, noun, keys, values = { week: status.week }) =>
    editEntry(table, noun, { keys, values: { hex, ...values } });
  const isShipHere = status.ship === hexes.address(position);
  here.replaceChildren(
    make("h2", {}, title),
    help(`Hex ${hex} · week ${status.week}${isShipHere ? " · the crew is here" : ""}`),
    row(
      !isEmpty && button("Visit", () => openVisit(hex), { class: "main" }),
      !isEmpty && button("Surface", () => openSurface(position)),
      button("Log a stop…", () => add("stop", "stop")),
      button("Post news…", () => add("event", "news", NEWS)),
      !isEmpty && button("Add to its week…", () => add("visit", "visit")),
      button("Add to its past…", () => add("event", "past event", PAST, {})),
    ),
  );
}

export const evening = {
  title: "Evening",
  pane: make(
    "div",
    {},
    here,
    ...Object.entries(lists).flatMap(([heading, { element }]) => [make("h3", {}, heading), element]),
    ship.element,
  ),
  refresh: () => Promise.all([showHere(), ...[ship, ...Object.values(lists)].map((each) => each.refresh())]),
  pick: choose,
  draw: drawChosen,
};
