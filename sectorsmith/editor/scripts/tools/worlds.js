// The Worlds tool: the form of the chosen hex's world, or of one of its places.

import { choose, chosenHex, drawChosen, openSurface } from "../chosen.js";
import { SubjectForm } from "../form.js";
import { button, help, make, row, shortHex } from "../parts.js";
import { placeEditor } from "../place.js";
import { compareRerolls } from "../rerolls.js";
import { change, status } from "../server.js";
import { chartSector, isCharted } from "../sky.js";
import { openVisit } from "../visit.js";

const { hexes, state } = Atlas;
const GROUPS = {
  "": ["name", "uwp", "zone", "allegiance", "hidden", "description", "note", "secret"],
  "The UWP, digit by digit": "port size atmosphere hydrographics population government law tech".split(" "),
  Bases: ["bases", "secret_bases"],
  "Stars and orbits": ["stars", "pbg", "worlds", "bodies"],
  "Every other fact": [],
};
const pane = make("div");
const heading = make("header");
let open = {}; // the editor of what is chosen

async function occupy(position, occupied) {
  const hex = hexes.address(position);
  await change("occupy", `${occupied ? "Add" : "Remove"} the system at ${shortHex(position)}`, {
    hex,
    occupied,
  });
  const isStillChosen = chosenHex() && !hexes.distance(chosenHex(), position);
  if (isStillChosen) state.go({ world: occupied && hex, hex: !occupied && hex });
}

function worldEditor(position) {
  const id = hexes.address(position);
  const form = new SubjectForm({ table: "world", id }, { groups: GROUPS, without: ["reroll", "remove"] });
  const places = make("ul", { class: "listed" });
  const actions = row(
    button("Rerolls…", () => compareRerolls(form)),
    button("Dossier", () => state.go({ tool: "read", tab: null })),
    button("Visit", () => openVisit(id)),
    button("Surface", () => openSurface(position)),
    button("Remove", () => occupy(position, false)),
  );
  const listing = make(
    "details",
    { class: "places" },
    make("summary", {}, "Planets, belts and moons"),
    places,
  );
  const whole = make("div", {}, actions, form.element, listing);
  const empty = row(button("Add a system here", () => occupy(position, true), { class: "main" }));
  const placeRow = ({ id: place, title, kind, uwp }) =>
    make(
      "li",
      {},
      make(
        "span",
        {},
        `${title} `,
        make("small", { class: "soft" }, [place, kind, uwp].filter(Boolean).join(" · ")),
      ),
      button("Edit", () => state.go({ place }), { "aria-label": `Edit ${place}` }),
    );
  return {
    element: make("div", {}, empty, whole),
    async refresh() {
      const data = await form.refresh();
      [whole.hidden, empty.hidden] = [Boolean(data.isEmpty), !data.isEmpty];
      places.replaceChildren(...(data.places ?? []).map(placeRow));
      return data;
    },
  };
}

function welcome() {
  return [
    make("h2", {}, "Edit on the map"),
    make(
      "p",
      {},
      "Click a world to change it, or an empty hex to add a system. Scroll to zoom, and drag to pan.",
    ),
    help(
      "The tools above paint polities and what the players know, draw routes and run the evening. Read shows the atlas’s dossiers, filters and route finder.",
    ),
    help("The dimmed sky round the chart has no end. Pan into it, and chart any sector that you like."),
    help(`Each change is saved at once in ${status.file}, which you can also edit by hand.`),
  ];
}

async function refresh() {
  const [position, place] = [chosenHex(), state.get("place")];
  const id = position && `${hexes.address(position)}/${place}`;
  if (!position) {
    open = {};
    return pane.replaceChildren(...welcome());
  }
  if (open.id !== id) {
    const back = button("‹ The system", () => state.go({ place: null }));
    const surface = button("Surface", () => openSurface(position, place));
    open = { id, surface, ...(place ? placeEditor(id, surface, back) : worldEditor(position)) };
  }
  const editor = open;
  const data = await editor.refresh().catch((error) => {
    if (!place) throw error;
    if (editor === open) state.go({ place: null }); // a reroll or a search has left the place behind
  });
  if (!data || editor !== open) return;
  if (place) editor.surface.hidden = !data.isSolid;
  const where = place ? `${data.kind} · ${shortHex(position)}/${place}` : `Hex ${shortHex(position)}`;
  heading.replaceChildren(make("h2", {}, data.title), help(where));
  if (!isCharted(position)) {
    const offer = button("Chart its sector", () => chartSector(hexes.sectorOf(position)));
    heading.append(row(help("This hex is off the chart, so no build has it."), offer));
  }
  if (editor.element.parentNode === pane) return;
  // The groups that were open stay so from one world to the next.
  const opened = [...pane.querySelectorAll("details[open] > summary")].map((each) => each.textContent);
  for (const summary of editor.element.querySelectorAll("form > details > summary, .places > summary")) {
    summary.parentNode.open = opened.includes(summary.textContent);
  }
  pane.replaceChildren(heading, editor.element);
  pane.parentNode?.scrollTo(0, 0);
}

export const worlds = { title: "Worlds", pane, refresh, pick: choose, draw: drawChosen };
