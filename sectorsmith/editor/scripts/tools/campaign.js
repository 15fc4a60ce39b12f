// The Campaign tool: the sector and subsector in the middle of the view, and the settings.

import { SubjectForm } from "../form.js";
import { capitalised, help, make, middleHex } from "../parts.js";
import { ask } from "../server.js";
import { isCharted } from "../sky.js";

const { hexes } = Atlas;
const top = new SubjectForm({ table: "" }, { groups: { "": ["name"], Seed: [] } });
const [areas, settings] = [make("div"), make("div")];
let areaForms = [];
let settingsForms = null;
let shown = "";

async function refresh() {
  const middle = middleHex();
  const [sector, letter] = [hexes.sectorOf(middle), hexes.letterOf(middle)];
  const area = [sector, letter, isCharted(middle)].join();
  if (shown !== area) {
    shown = area;
    const subjects = [
      [`Sector ${sector}`, { table: "sector", id: sector }],
      [`Subsector ${letter}`, { table: "subsector", id: `${sector}:${letter}` }],
    ].slice(isCharted(middle) ? 0 : 1); // a sector's entry would chart it
    const groups = { "": ["name"], "Source and other keys": [] };
    areaForms = subjects.map(([, subject]) => new SubjectForm(subject, { groups }));
    areas.replaceChildren(
      ...subjects.flatMap(([heading], at) => [make("h3", {}, heading), areaForms[at].element]),
    );
  }
  if (!settingsForms) {
    const tables = (await ask("choices")).settings;
    settingsForms ??= tables.map(
      (table) => new SubjectForm({ table }, { groups: { [capitalised(table)]: [] } }),
    );
    if (!settings.firstChild) settings.append(...settingsForms.map(({ element }) => element));
  }
  await Promise.all([top, ...areaForms, ...settingsForms].map((form) => form.refresh()));
}

export const campaign = {
  title: "Campaign",
  pane: make(
    "div",
    {},
    make("h2", {}, "The campaign"),
    top.element,
    areas,
    help("These are the ones in the middle of the map."),
    make("h3", {}, "Settings"),
    help("The seed and most rules shape the whole sky, so settle them before the players see it."),
    settings,
  ),
  refresh,
  followsView: true,
};
