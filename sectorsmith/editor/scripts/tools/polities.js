// The Polities tool: painting territory and contested hexes, and the chosen polity's form.

import { editEntry } from "../entries.js";
import { SubjectForm } from "../form.js";
import { asPosition, hexPath, outline } from "../marks.js";
import { button, chips, complain, counted, make, row } from "../parts.js";
import { ask, change } from "../server.js";
import { brushHelp, brushSizes } from "./brush.js";

const { camera, hexes, viewport } = Atlas;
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
const list = make("fieldset", { class: "palette" });
const details = make("div");
let all = [];
let chosen = null;
let form = null;

const ownForm = (subject) =>
  new SubjectForm(subject, { groups: GROUPS, without: ["worlds", "contested", "remove"] });

async function showChosen() {
  viewport.redraw();
  if (!chosen) return details.replaceChildren();
  const { subject, name } = chosen;
  if (form?.subject.id !== subject.id) form = ownForm(subject);
  const own = Object.assign(form, { subject });
  await own.refresh();
  if (own !== form || own.element.isConnected) return;
  const remove = () => change("set", `Remove ${name}`, { subject: own.subject, values: { remove: true } });
  details.replaceChildren(
    make("h3", {}, "The chosen polity"),
    own.element,
    row(button("Remove this polity", remove)),
  );
}

function swatch(polity) {
  const input = make("input", { type: "radio", name: "polity" });
  input.checked = polity === chosen;
  input.onchange = () => {
    chosen = polity;
    showChosen().catch(complain);
  };
  const words = `${polity.name} (${polity.code}${polity.hidden ? ", hidden" : ""})`;
  const dot = make("i", { style: `background: ${polity.colour}` });
  return make("label", { class: "chip" }, input, make("span", {}, dot, words));
}

async function refresh(code) {
  all = await ask("polities", hexes.sectorOf(hexes.positionAt(camera)));
  const isWanted = (each) =>
    code ? each.code === code && each.isDeclared : each.subject.id === chosen?.subject.id;
  chosen = all.find(isWanted) ?? null;
  list.replaceChildren(make("legend", {}, "Polity"), ...all.map(swatch), button("New polity…", found));
  await showChosen();
}

/** A code with a digit is never rolled, so the one that is offered takes no other polity's. */
function found() {
  const taken = new Set(all.map(({ code }) => code));
  const code = Array.from({ length: 999 }, (_, at) => `P${at + 1}`).find((each) => !taken.has(each));
  const keys = ["name", "code", "government", "hidden"];
  return editEntry("polity", "polity", { values: { code }, keys, onSaved: (given) => refresh(given.code) });
}

function paint(painted) {
  const { change: kind, erase, title } = MODES[mode.chosen()[0]];
  if (!chosen && !(erase && kind === "territory"))
    throw new Error("Choose a polity first, or make a new one.");
  const what = counted(painted.length, "hex").replace("hexs", "hexes");
  return change(kind, `${title} ${what}`, { hexes: painted, erase, polity: chosen?.subject });
}

export const polities = {
  title: "Polities",
  pane: make("div", {}, make("h2", {}, "Polities"), brushHelp(), list, mode.element, size.element, details),
  refresh,
  followsView: true,
  brush: () =>
    size.chosen()[0] === null ? null : { radius: size.chosen()[0], colour: chosen?.colour, paint },
  draw(context) {
    if (chosen) outline(context, hexPath(chosen.contested.map(asPosition)), chosen.colour, [4, 6]);
  },
};
