// What the tools draw over the map.

const { camera, chart } = Atlas;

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
