// The size of a brush, which both painting tools offer. A radius of null is no brush.

import { chips, help } from "../parts.js";

export function brushSizes() {
  const sizes = [0, 1, 2, 3].map((radius) => [radius, radius ? `Jump-${radius}` : "One hex"]);
  return chips("Brush", "radio", [...sizes, [null, "None: drag to pan"]], [0]);
}

export const brushHelp = () => help("Click or drag on the map. To pan, hold Shift or use the right button.");
