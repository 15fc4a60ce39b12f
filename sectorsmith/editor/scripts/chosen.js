// The hex that the Worlds and Evening tools work on, which the address holds.

import { outline } from "./marks.js";
import { folderOf } from "./server.js";

const { chart, hexes, paths, state } = Atlas;

/** An empty hex is under `hex` in the address, since the atlas knows only worlds. */
export const chosenHex = () => hexes.parse(state.get("world") || state.get("hex"));

export function choose(position) {
  const [address, isWorld] = [hexes.address(position), Boolean(chart.worldAt(position))];
  state.go({ world: isWorld && address, hex: !isWorld && address, place: null });
}

export function drawChosen(context) {
  if (chosenHex() && !state.get("world")) outline(context, paths.ofHexes([chosenHex()]));
}

export function openSurface(position, id) {
  const at = `${hexes.label(position)}${id ? `/${id}` : ""}`;
  location.assign(`${folderOf(hexes.sectorOf(position))}place.html#at=${at}`);
}
