// Editing on the atlas's other pages: each follows the file, and a place's page has the place's form.

import { addBar } from "./bar.js";
import { button, byId, complain, dialog } from "./parts.js";
import { placeEditor } from "./place.js";
import { edition, editionUrl, keepFollowing, onStatus } from "./server.js";

let editor = null;
let isStale = false;

async function editPlace() {
  const [hex, id] = Atlas.state.get("at").split("/");
  const { address, places } = await Atlas.surfaces.system(location.href, hex);
  const made = placeEditor(`${address}/${id ?? places.find(({ main }) => main).id}`);
  const { title } = await made.refresh();
  editor = made;
  dialog(title, "entry", editor.element).addEventListener("close", () => {
    editor = null;
    if (isStale) location.reload();
  });
}

const toMap = button("Edit on the map", () => location.assign(editionUrl("referee", "index.html")));
const own = byId("place-page") ? button("Edit this place", editPlace, { class: "main" }) : toMap;
addBar(...(edition === "referee" ? [own] : []));
onStatus((isNew) => {
  if (!isNew) return;
  isStale = true;
  if (editor) editor.refresh().catch(complain);
  else location.reload();
});
keepFollowing();
