// The Labels tool: click a hex to write on it.

import { editEntry, entryList } from "../entries.js";
import { help, make, shortHex } from "../parts.js";

const entries = entryList("label", "label", ({ hex, text }) => `${hex}: ${text}`);

export const labels = {
  title: "Labels",
  pane: make(
    "div",
    {},
    make("h2", {}, "Labels"),
    help("Click a hex to label a rift, a wreck or anything else there."),
    make("h3", {}, "Your labels"),
    entries.element,
  ),
  refresh: entries.refresh,
  pick: (position) => editEntry("label", "label", { values: { hex: shortHex(position) } }),
};
