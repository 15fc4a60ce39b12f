// The Polities tool: painting territory and contested hexes, and the chosen polity's form.

import { editEntry } from "../entries.js";
import { SubjectForm } from "../form.js";
import { outline } from "../marks.js";
import { button, chips, complain, make, middleHex, row } from "../parts.js";
import { ask, askerInOrder, change } from "../server.js";
import { brushHelp, brushSizes } from "./brush.js";

const { hexes, paths, viewport } = Atlas;
const MODES = {
  territory: { words: "Territory", change: "territory", erase: false, title: "Paint" },
  erase: { words: "Erase territory", change: "territory", erase: true, title: "Erase" },
  contest: { words: "Contested", change: "contest", erase: false, title: "Contest" },
  settle: { words: "Erase contested", change: "contest", erase: true, title: "Stop contesting" },
};
const GROUPS = {
  "": ["name", "colour", "capital", "government", "hidden", "note", "secret"],
  "Every other fact": [],
};
const mode = chips(
  "Paint",
  "radio",
  Object.entries(MODES).map(([key, { words }]) => [key, words]),
  ["territory"],
);
const size = brushSizes();
const list = make("select", { "aria-label": "Polity" });
const details = make("div");
const askInOrder = askerInOrder();
let all = [];
let chosen = null;
let choiceTurn = 0;
let form = null;

const ownForm = (subject) =>
  new SubjectForm(subject, { groups: GROUPS, without: ["worlds", "contested", "remove"] });

async function showChosen() {
  viewport.redraw();
  if (!chosen) {
    form = null;
    return details.replaceChildren();
  }
  const { subject } = chosen;
  if (form?.subject.id !== subject.id) form = ownForm(subject);
  const own = Object.assign(form, { subject });
  await own.refresh();
  if (own !== form || own.element.isConnected) return;
  const remove = () =>
    change("set", `Remove ${own.data.title}`, { subject: own.subject, values: { remove: true } });
  details.replaceChildren(
    make("h3", {}, "The chosen polity"),
    own.element,
    row(button("Remove this polity", remove)),
  );
}

function choose(polity) {
  chosen = polity ?? null;
  choiceTurn++;
}

list.onchange = () => {
  choose(all[list.selectedIndex - 1]);
  showChosen().catch(complain);
};

async function refresh() {
  const { id, near } = chosen?.subject ?? {};
  const answer = await askInOrder("polities", { sector: hexes.sectorOf(middleHex()), also: near });
  if (!answer) return;
  if (chosen?.subject.id !== id) return refresh(); // the answer may lack one that was chosen meanwhile
  all = answer;
  chosen = all.find((each) => each.subject.id === id) ?? null;
  const words = ({ name, code, hidden }) => `${name} (${code}${hidden ? ", hidden" : ""})`;
  const options = ["Choose, or click one on the map", ...all.map(words)];
  list.replaceChildren(...options.map((each) => make("option", {}, each)));
  list.selectedIndex = all.indexOf(chosen) + 1;
  await showChosen();
}

/** Chooses the sector's polity that passes the test, unless another is chosen before the server answers. */
async function chooseIn(sector, test) {
  const turn = ++choiceTurn;
  const inSector = await ask("polities", { sector });
  if (turn !== choiceTurn) return;
  choose(inSector.find(test));
  await refresh();
}

/** A code with a digit is never rolled, so the one that is offered takes no other polity's. */
function addPolity() {
  const taken = new Set(all.map(({ code }) => code));
  const code = Array.from({ length: 999 }, (_, at) => `P${at + 1}`).find((each) => !taken.has(each));
  const keys = ["name", "code", "government", "hidden"];
  const onSaved = (given) =>
    chooseIn(hexes.sectorOf(middleHex()), (each) => each.isDeclared && each.code === given.code);
  return editEntry("polity", "polity", { values: { code }, keys, onSaved });
}

function paint(painted) {
  const { change: kind, erase, title } = MODES[mode.chosen()[0]];
  const what = painted.length > 1 ? `${painted.length} hexes` : painted[0];
  return change(kind, `${title} ${what}`, { hexes: painted, erase, polity: chosen?.subject });
}

/** With no polity chosen there is nothing to paint, except to erase, so a click chooses the hex's own. */
function brush() {
  const [radius] = size.chosen();
  const isReady = radius !== null && (chosen || mode.chosen()[0] === "erase");
  return isReady ? { radius, colour: chosen?.colour, paint } : null;
}

function pick(position) {
  const holdsIt = (polity) => polity.hexes.some(([x, y]) => x === position.x && y === position.y);
  return chooseIn(hexes.sectorOf(position), holdsIt);
}

export const polities = {
  title: "Polities",
  pane: make(
    "div",
    {},
    make("h2", {}, "Polities"),
    row(list, button("New polity…", addPolity)),
    brushHelp(),
    mode.element,
    size.element,
    details,
  ),
  pick,
  refresh,
  followsView: true,
  brush,
  draw(context) {
    if (chosen) outline(context, paths.ofHexes(chosen.contested.map(hexes.fromPair)), chosen.colour, [4, 6]);
  },
};
