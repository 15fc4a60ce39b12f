// The Build dialog. The build runs on the server, so closing the dialog does not stop it.

import { chips, dialog, help, make, row } from "./parts.js";
import { act, ask, edition, onStatus, status } from "./server.js";

const bar = make("progress", { "aria-label": "Progress of the build" });
const outcome = make("div", { role: "status" });
const start = make("button", { class: "main" }, "Build");
let told = "";

function showProgress() {
  const { running = false, done, total, failed, message, warnings = [] } = status.build ?? {};
  bar.hidden = !running;
  start.disabled = running;
  Object.assign(bar, { max: total || 1, value: done ?? 0 });
  const words = running ? `Building: ${done} of ${total || "…"} steps` : (message ?? "");
  if (words === told) return;
  told = words;
  const lines = warnings.map((warning) => help(`Warning: ${warning}`));
  outcome.replaceChildren(make("p", { class: failed && !running ? "message" : "" }, words), ...lines);
}

export async function openBuild() {
  const { formats, usual } = await ask("choices");
  const editions = [
    ["referee", "Referee’s, in output/referee"],
    ["player", "Players’, in output/players"],
  ];
  const whose = chips("Edition", "radio", editions, [edition]);
  const which = chips(
    "Formats",
    "checkbox",
    formats.map((name) => [name, name]),
    usual,
  );
  const hint = help("html is the atlas, pdf the book, svg and png the maps, and tab is for TravellerMap.");
  const form = make("form", {}, whose.element, which.element, hint, row(start, bar), outcome);
  form.onsubmit = (event) => {
    event.preventDefault();
    act("build", { edition: whose.chosen()[0], formats: which.chosen() }).catch((error) =>
      outcome.replaceChildren(make("p", { class: "message" }, error.message)),
    );
  };
  showProgress();
  dialog("Build the campaign’s files", "entry", form);
}

onStatus(showProgress);
