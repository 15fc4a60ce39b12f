// The editor's bar above the atlas's own, and the banner for a file that cannot be read.

import { openBuild } from "./building.js";
import { button, complain, make, stepButton } from "./parts.js";
import { act, edition, editionUrl, onStatus, status } from "./server.js";

const week = make("output", { "aria-label": "The present week" });
const saved = make("span", { class: "soft saved" });
const banner = make("div", { id: "fault", role: "alert", hidden: "" });
const undo = stepButton("Undo", () => act("undo", null));
const redo = stepButton("Redo", () => act("redo", null));
const build = button("Build…", openBuild);

const stepWeek = (step) =>
  act("change", () => ({
    change: "set",
    title: `Go to week ${status.week + step}`,
    subject: { table: "calendar" },
    values: { week: status.week + step },
  }));

function switchEdition() {
  const path = location.href.slice(editionUrl(edition, "").length);
  location.assign(editionUrl(edition === "referee" ? "player" : "referee", path));
}

function showFault() {
  const { fault, lost, readOnly } = status;
  const where = fault?.line ? `${fault.file}, line ${fault.line}` : (fault?.file ?? "The campaign");
  const words =
    lost ??
    (fault
      ? `${where}: ${fault.message.replace(/^is /, "this is ")}`
      : readOnly && `${readOnly}, so changes cannot be saved.`);
  banner.hidden = !words;
  // The players may be looking, and a line of the file may hold a secret.
  const lines = fault && !lost ? [words, fault.text, "This is the last good map."] : [words ?? ""];
  const shown =
    fault && edition === "player" ? ["The campaign file has an error. This is the last good map."] : lines;
  if (banner.textContent === shown.join("")) return;
  banner.replaceChildren(...shown.map((line, at) => make(at === 1 ? "pre" : "p", {}, line)));
}

function show() {
  week.textContent = `Week ${status.week}`;
  saved.textContent = status.fault || status.lost || status.readOnly ? "" : `Saved in ${status.file}`;
  for (const [each, title] of [
    [undo, status.undo],
    [redo, status.redo],
  ]) {
    each.disabled = !title;
    each.title = title && edition === "referee" ? `${each.textContent}: ${title}` : "";
  }
  build.textContent = status.build?.running ? "Building…" : "Build…";
  showFault();
}

function shortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.target.matches("input[type=text], textarea")) return;
  const call = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
  if (!call || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  act(call, null).catch(complain);
}

/** Adds the bar, with these controls at its start. */
export function addBar(...tools) {
  const weeks = make(
    "div",
    { class: "group" },
    stepButton("‹", () => stepWeek(-1), { "aria-label": "Go back a week" }),
    week,
    stepButton("›", () => stepWeek(1), { "aria-label": "Go on a week" }),
  );
  const other = button(edition === "referee" ? "Players’ view" : "Referee’s view", switchEdition);
  const groups = [tools, [saved, weeks, undo, redo, other, build]];
  const bar = make(
    "div",
    { id: "editor-bar" },
    ...groups.map((each) => make("div", { class: "group" }, ...each)),
  );
  // One row of the page's grid holds both bars.
  const own = document.querySelector("body > .bar");
  const both = make("div", { id: "bars" });
  own.replaceWith(both);
  both.append(bar, banner, own);
  addEventListener("keydown", shortcut);
  onStatus(show);
}
