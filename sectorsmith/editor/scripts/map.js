// Where the map's editing starts. The tool in hand is in the address, and its pane takes the panel's place.

import { addBar } from "./bar.js";
import { chosenHex } from "./chosen.js";
import { focusOn, follow } from "./following.js";
import { button, byId, complain, make, middleHex } from "./parts.js";
import { listen } from "./pointer.js";
import { edition, keepFollowing, onStatus } from "./server.js";
import { showSky } from "./sky.js";
import { campaign } from "./tools/campaign.js";
import { evening } from "./tools/evening.js";
import { known } from "./tools/known.js";
import { labels } from "./tools/labels.js";
import { polities } from "./tools/polities.js";
import { routes } from "./tools/routes.js";
import { worlds } from "./tools/worlds.js";
import { openVisit } from "./visit.js";

const { camera, hexes, state, viewport } = Atlas;
const read = { title: "Read" }; // the atlas's own panel
const TOOLS =
  edition === "referee" ? { worlds, read, polities, known, routes, labels, evening, campaign } : { read };
const inHand = () =>
  Object.hasOwn(TOOLS, state.get("tool")) ? TOOLS[state.get("tool")] : Object.values(TOOLS)[0];
const pane = make("aside", { id: "workbench", class: "editing", "aria-label": "Editing" });

const buttons = Object.entries(TOOLS).map(([name, tool]) => [
  tool,
  button(tool.title, () => state.go({ tool: name }), { class: "tool" }),
]);

function visitChosen() {
  if (!state.get("world")) throw new Error("Choose a world on the map first.");
  return openVisit(state.get("world"));
}

async function showTool() {
  const tool = inHand();
  for (const [each, element] of buttons) element.ariaPressed = each === tool;
  byId("panel").hidden = tool !== read;
  pane.hidden = tool === read;
  if (tool.pane && pane.firstChild !== tool.pane) pane.replaceChildren(tool.pane);
  if (chosenHex() && !tool.brush) focusOn(chosenHex());
  await tool.refresh?.().catch(complain);
  viewport.redraw();
}

addBar(...(edition === "referee" ? buttons.map(([, element]) => element) : [button("Visit", visitChosen)]));
byId("panel").after(pane);
await Atlas.started.catch(complain);
follow();
if (edition === "referee") showSky();
listen(inHand);

const [show, settle] = [state.onChange, camera.onSettle];
let [address, area] = ["", ""];
state.onChange = (move) => {
  // The map's own refresh comes here too, and the tool has had that one from `onStatus`.
  const now = ["tool", "world", "hex", "place"].map(state.get).join();
  if (now !== address) showTool();
  address = now;
  return show(move);
};
camera.onSettle = () => {
  settle();
  const now = hexes.sectorOf(middleHex()) + hexes.letterOf(middleHex());
  if (now !== area && inHand().followsView) showTool();
  area = now;
};
onStatus((isNew) => isNew && showTool());
await keepFollowing();
showTool();
