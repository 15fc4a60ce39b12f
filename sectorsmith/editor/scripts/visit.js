// A week at a world, as `sectorsmith visit` prints it. Stepping the week here changes nothing.

import { button, dialog, help, make, row } from "./parts.js";
import { ask, edition, status } from "./server.js";

function section({ heading, paragraphs, items, table, referee_only }) {
  const cells = (tag) => (texts) => make("tr", {}, ...texts.map((text) => make(tag, {}, text)));
  const lines = items.flatMap(([label, text]) => [make("dt", {}, label), make("dd", {}, text)]);
  const made = make("section", { class: referee_only ? "referee" : "" }, make("h3", {}, heading));
  made.append(...paragraphs.map((text) => make("p", {}, text)));
  if (lines.length) made.append(make("dl", { class: "items" }, ...lines));
  if (table) {
    const [head, body] = [
      make("thead", {}, cells("th")(table[0])),
      make("tbody", {}, ...table.slice(1).map(cells("td"))),
    ];
    made.append(make("div", { class: "scroller" }, make("table", {}, head, body)));
  }
  return made;
}

export async function openVisit(hex) {
  let week = status.week;
  const [body, when] = [make("article", { class: "dossier" }), help()];
  async function show(step) {
    week += step;
    const visit = await ask("visit", { hex, edition, week });
    when.textContent = visit.subtitle;
    body.replaceChildren(...visit.sections.map(section));
    return visit.title;
  }
  const steps = row(
    button("Week before", () => show(-1)),
    button("Week after", () => show(1)),
    when,
  );
  dialog(`A visit to ${await show(0)}`, "visit", steps, body);
}
