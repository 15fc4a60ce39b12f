// Keeping the map true to the campaign, and the sky round it filled in. One sector is fetched at a time:
// a sketch of the one that was edited, then each of those in view. What is out of view is let go.

import { complain, middleHex } from "./parts.js";
import { edition, folderOf, onStatus, status } from "./server.js";

const { camera, chart, hexes, state, store, tiles, viewport } = Atlas;
const MOST_IN_VIEW = 12; // with more sectors than this in view, uncharted ones are left blank
const opened = status.revision; // of all that the atlas loaded by itself
const loading = new Map();
let panelRevision = opened;
let regionOutlines = null; // the digest of the borders that the page has
let regionPolities = {};
let focus = null;
let isWorking = false;

const isCharted = (id) => id in status.charted;
const revisionOf = (sector) => sector.revision ?? opened;
const spanOf = (id) => ["A", "P"].flatMap((letter) => hexes.subsectorSpan(id.split(",").map(Number), letter));
const lacksSky = (sector) => edition === "referee" && sector.subsectors.length < hexes.LETTERS.length;
const nextFrame = () => new Promise(requestAnimationFrame);

/** Says where the user is working, so that its sector is remade first. */
export function focusOn(position) {
  focus = position;
}

/** The ids of the sectors that the map should show, the most pressing first. */
function wanted() {
  const { left, top, right, bottom } = camera.box;
  const [first, last] = [
    { x: left, y: top },
    { x: right, y: bottom },
  ].map((point) => hexes.sectorOf(hexes.positionAt(point)).split(",").map(Number));
  const ids = chart
    .sectorsIn(camera.box)
    .map(({ id }) => id)
    .filter(isCharted);
  if ((last[0] - first[0] + 1) * (last[1] - first[1] + 1) > MOST_IN_VIEW) {
    return ids.length > MOST_IN_VIEW ? ids.filter((id) => chart.sectors.get(id).mapData) : ids;
  }
  for (let x = first[0]; x <= last[0]; x++) {
    for (let y = first[1]; y <= last[1]; y++) ids.push(`${x},${y}`);
  }
  const chosen = hexes.parse(state.get("world"));
  if (chosen) ids.push(hexes.sectorOf(chosen));
  const here = focus && camera.sees(camera.pixelOf(focus)) ? focus : middleHex();
  const middle = (id) => ({ x: spanOf(id)[0].x + 16, y: spanOf(id)[0].y + 20 });
  const rank = (id) =>
    id === hexes.sectorOf(here) ? 0 : hexes.distance(here, middle(id)) + (isCharted(id) ? 0 : 1000);
  return [...new Set(ids)]
    .filter((id) => edition === "referee" || isCharted(id))
    .sort((one, other) => rank(one) - rank(other));
}

/** The letters of a sector's tiles that are in view and out of date. */
function staleTiles(sector) {
  if (camera.zoom < tiles.NEAR) return "";
  if (!sector?.tiles) return hexes.LETTERS;
  const isFresh = (letter) => (sector.tiles[letter]?.revision ?? opened) === status.revision;
  const inView = sector.subsectors.filter(({ box }) => hexes.meet(box, camera.box));
  return inView.flatMap(({ letter }) => (isFresh(letter) ? [] : letter)).join("");
}

function isStale(id) {
  const sector = chart.sectors.get(id);
  if (!sector?.mapData || sector.isSketch || revisionOf(sector) !== status.revision) return true;
  return lacksSky(sector) || Boolean(sector.tiles && staleTiles(sector));
}

async function loadOnce(path) {
  try {
    return await store.load(path);
  } finally {
    store.forget((each) => each === path);
  }
}

function gatherPolities() {
  const all = { ...regionPolities };
  for (const sector of chart.sectors.values()) {
    for (const [id, polity] of Object.entries(sector.polities ?? {})) {
      all[id] = { ...(all[id] ?? polity), colour: polity.colour, hidden: polity.hidden };
    }
  }
  chart.region.polities = all;
}

async function fetchSector(id) {
  const [{ revision }, old] = [status, chart.sectors.get(id)];
  const letters = old && lacksSky(old) ? staleTiles() : staleTiles(old);
  const isEdited = focus && hexes.sectorOf(focus) === id && old && revisionOf(old) !== revision;
  const near = isEdited ? hexes.letterOf(focus) : "";
  const view = await loadOnce(`${folderOf(id)}view.js?tiles=${letters}&near=${near}`);
  const sector = Object.assign(chart.put(view.summary, view.mapData), { revision, polities: view.polities });
  sector.isSketch = view.isSketch;
  for (const tile of Object.values(view.tiles)) tile.revision = view.isSketch ? 0 : revision;
  // Older tiles stand in until they come into view, and are then fetched again.
  const all = { ...old?.tiles, ...view.tiles };
  if (sector.subsectors.every(({ letter }) => all[letter])) sector.tiles = all;
  gatherPolities();
  viewport.redraw();
}

function loadSector(id) {
  if (!loading.has(id))
    loading.set(
      id,
      fetchSector(id).finally(() => loading.delete(id)),
    );
  return loading.get(id);
}

/** Takes in the outlines of the sectors that are not in view, whose worlds load again when they are. */
async function loadRegion() {
  const { revision, outlines } = status;
  const region = await loadOnce("atlas.site/region.js");
  const inView = wanted();
  for (const summary of region.sectors) {
    const id = summary.at.join(",");
    const isCurrent = chart.sectors.has(id) && revisionOf(chart.sectors.get(id)) === revision;
    if (!isCurrent && !inView.includes(id)) chart.put(summary).revision = revision;
  }
  chart.box = hexes.boxOf(
    region.sectors.flatMap(({ at, subsectors }) =>
      Object.keys(subsectors).flatMap((letter) => hexes.subsectorSpan(at, letter)),
    ),
  );
  Object.assign(chart.region, { name: region.name }, region.voyage && { voyage: region.voyage });
  document.querySelector(".brand span").textContent = region.name;
  [regionPolities, regionOutlines] = [region.polities, outlines];
  gatherPolities();
  viewport.redraw();
}

function letGo(kept) {
  for (const sector of [...chart.sectors.values()].filter(({ id }) => !kept.includes(id))) {
    sector.tiles &&= undefined;
    if (isCharted(sector.id)) continue;
    chart.dropWorlds(sector);
    chart.sectors.delete(sector.id);
    gatherPolities();
  }
  store.forget((path) => !path.includes("atlas.site/"));
}

/** Does the most pressing thing that is left, and says whether there was one. */
async function step() {
  const [ids, { revision }] = [wanted(), status];
  const stale = ids.find(isStale);
  if (stale && (isCharted(stale) || stale === ids[0] || panelRevision === revision)) {
    const isNew = !chart.sectors.has(stale);
    await loadSector(stale);
    await nextFrame();
    if (stale === ids[0]) document.body.dataset.shown = revision;
    if (isNew && state.get("world").startsWith(`${stale}:`)) await state.onChange(false);
  } else if (regionOutlines !== status.outlines) await loadRegion();
  else if (panelRevision !== revision) {
    panelRevision = revision;
    chart.version++;
    await state.onChange(false);
  } else {
    letGo(ids);
    document.body.dataset.settled = revision;
    return false;
  }
  return true;
}

async function work() {
  if (isWorking || !camera.scale || !status.charted || status.lost) return;
  isWorking = true;
  try {
    while (await step());
  } catch (error) {
    complain(error);
  } finally {
    isWorking = false;
  }
}

export function follow() {
  regionPolities = chart.region.polities;
  chart.isEndless = edition === "referee";
  chart.dossiersOf = (world) => store.load(`${world.sector.folder}${world.hex}.js`);
  chart.load = async (sector) => {
    const known = chart.sectors.get(sector.id);
    if (!known?.mapData || revisionOf(known) !== status.revision) await loadSector(sector.id);
    sector.mapData ??= chart.sectors.get(sector.id).mapData;
  };
  chart.tilesOf = async (sector) => {
    await loadSector(sector.id);
    return chart.sectors.get(sector.id).tiles;
  };
  const settle = camera.onSettle;
  camera.onSettle = () => {
    settle();
    work();
  };
  let look;
  onStatus((isNew) => {
    if (!look && !isNew) regionOutlines = status.outlines;
    look ??= status.look;
    if (look !== status.look) location.reload(); // the page needs other styles, symbols or scripts
    if (isNew) store.forget((path) => !path.endsWith("/grid.js"));
    if (isNew || !document.body.dataset.settled) work();
  });
}
