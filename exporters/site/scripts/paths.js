// Shapes on the map's canvases, in pixels.
"use strict";

Atlas.paths = (() => {
  const { camera, hexes } = Atlas;

  function addHex(path, position) {
    const corners = hexes.corners(position).map(camera.toScreen);
    // It starts at its last corner, since closePath takes longer the longer the path is.
    path.moveTo(corners[5].x, corners[5].y);
    for (const { x, y } of corners) path.lineTo(x, y);
    return path;
  }

  function addCircle(path, { x, y }, radius) {
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
    return path;
  }

  return {
    addHex,
    addCircle,

    /** The outlines of those hexes that are in view. */
    ofHexes: (positions) => [...positions].filter(camera.seesHex).reduce(addHex, new Path2D()),
  };
})();
