// What the tools draw over the map.

const { camera, chart, hexes } = Atlas;

export const asPosition = ([x, y]) => ({ x, y });

/** The outlines of those hexes that are in view. */
export function hexPath(positions) {
  const path = new Path2D();
  for (const position of positions) {
    if (!camera.sees(camera.toScreen(hexes.centre(position)), camera.zoom)) continue;
    const corners = hexes.corners(position).map(camera.toScreen);
    path.moveTo(corners[5].x, corners[5].y);
    for (const { x, y } of corners) path.lineTo(x, y);
  }
  return path;
}

export function tint(context, path, colour, opacity) {
  context.save();
  Object.assign(context, { fillStyle: colour, globalAlpha: opacity });
  context.fill(path);
  context.restore();
}

export function outline(context, path, colour = chart.region.theme.accent, dash = []) {
  context.save();
  Object.assign(context, { strokeStyle: colour, lineWidth: camera.zoom > 30 ? 2.5 : 1.5 });
  context.setLineDash(dash);
  context.stroke(path);
  context.restore();
}
