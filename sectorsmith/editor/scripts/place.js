// The form of a planet, belt or moon, for the map's pane and for the place's own page.

import { SubjectForm } from "./form.js";
import { button, make, row } from "./parts.js";
import { compareRerolls } from "./rerolls.js";

const GROUPS = {
  "": ["name", "uwp", "people", "hidden", "description", "note", "secret"],
  "Facilities and secret sites": ["facilities", "secret_sites"],
  "Changes to its map": ["settlement", "feature", "nation"],
  "Every other fact": [],
};

/** `buttons` stand beside the one for rerolls. */
export function placeEditor(id, ...buttons) {
  const form = new SubjectForm({ table: "place", id }, { groups: GROUPS, without: ["reroll"] });
  const rerolls = button("Rerolls…", () => compareRerolls(form));
  return { element: make("div", {}, row(rerolls, ...buttons), form.element), refresh: () => form.refresh() };
}
