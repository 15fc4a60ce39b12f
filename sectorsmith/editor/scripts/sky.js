// The sky beyond the chart: it is dimmed, and a button charts the sector in the middle of the view.

import { tint } from "./marks.js";
import { button, byId, middleHex } from "./parts.js";
import { change, onStatus, status } from "./server.js";

const { camera, chart, hexes, paths, viewport } = Atlas;

export const isCharted = (position) =>
  Boolean(status.charted?.[hexes.sectorOf(position)]?.includes(hexes.letterOf(position)));

export const chartSector = (sector) => change("chart", `Chart sector ${sector}`, { sector });

function veil(context) {
  for (const { subsectors } of chart.sectorsIn(camera.box)) {
    const positions = [];
    for (const { span, box } of subsectors) {
      if (isCharted(span[0]) || !hexes.meet(box, camera.box)) continue;
      for (let x = span[0].x; x <= span[1].x; x++) {
        for (let y = span[0].y; y <= span[1].y; y++) positions.push({ x, y });
      }
    }
    tint(context, paths.ofHexes(positions), chart.region.theme.paper, 0.55);
  }
}

export function showSky() {
  const offer = button("", () => chartSector(hexes.sectorOf(middleHex())), {
    id: "chart-it",
    class: "main",
    hidden: "",
  });
  byId("map").after(offer);
  onStatus((isNew) => (isNew || !offer.textContent) && viewport.redraw());
  viewport.overlays.push((context) => {
    if (!status.charted) return;
    veil(context);
    offer.hidden = isCharted(middleHex());
    offer.textContent = `Chart ${chart.sectorAt(middleHex())?.name ?? "this sector"} (${hexes.sectorOf(middleHex())})`;
  });
}
