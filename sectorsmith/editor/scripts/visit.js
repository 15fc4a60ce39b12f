// A week at a world, as `sectorsmith visit` prints it. Stepping the week here changes nothing.

import { dialog, help, make, row, stepButton } from "./parts.js";
import { ask, edition, status } from "./server.js";

export async function openVisit(hex) {
  let week = status.week;
  const [body, when] = [make("article", { class: "dossier" }), help()];
  async function show(step) {
    week += step;
    const asked = week;
    const visit = await ask("visit", { hex, edition, week });
    if (asked !== week) return visit.title; // overtaken by a later press
    when.textContent = visit.subtitle;
    body.replaceChildren(...visit.sections.map((section) => Atlas.parts.section(section)));
    return visit.title;
  }
  const steps = row(
    stepButton("Week before", () => show(-1)),
    stepButton("Week after", () => show(1)),
    when,
  );
  dialog(`A visit to ${await show(0)}`, "visit", steps, body);
}
