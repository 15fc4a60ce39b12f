// How a world lies on a canvas: as a globe, or flat as a map. Angles are in radians, and pixels are CSS's.
"use strict";

Atlas.Lens = class {
  static CLOSEST = 14;
  static TURN = 0.00011; // radians in a millisecond, of a globe that turns by itself

  flat = false;
  lat = 0;
  lon = 0;
  zoom = 1;
  width = 1;
  height = 1;

  /** Pixels to a radian, in the middle. */
  get scale() {
    return this.zoom * (this.flat ? this.width / (2 * Math.PI) : Math.min(this.width, this.height) * 0.44);
  }

  /** The directions to the right, upwards and towards the viewer. */
  get axes() {
    const { direction } = Atlas.cells;
    const { lat, lon } = this;
    return [direction(0, lon + Math.PI / 2), direction(lat + Math.PI / 2, lon), direction(lat, lon)];
  }

  /** Shows all of a scene from its best side, which on a locked world is the twilight. */
  reset({ surface }) {
    const seat = surface?.settlements[0];
    const lon = seat ? Atlas.cells.latLon(Atlas.cells.directions[seat.cell]).lon : 0;
    const best = surface?.locked ? (lon < 0 ? -1.15 : 1.15) : lon;
    this.set(this.flat ? { lat: 0, lon: 0, zoom: 1 } : { lat: 0.3, lon: best, zoom: 1 });
  }

  /** Takes the size that a canvas has on the page. */
  fit(canvas) {
    Object.assign(this, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
  }

  set({ lat = this.lat, lon = this.lon, zoom = this.zoom }) {
    this.zoom = Math.min(Atlas.Lens.CLOSEST, Math.max(1, zoom));
    const furthest = Math.max(0, Math.PI / 2 - (this.flat ? this.height / 2 / this.scale : 0));
    this.lat = Math.min(furthest, Math.max(-furthest, lat));
    this.lon = Atlas.Lens.wrapped(lon);
  }

  static wrapped = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

  /** Carries the ground under one pixel to another, and zooms about it. */
  drag(from, to, factor = 1) {
    const before = this.scale;
    this.set({ zoom: this.zoom * factor });
    const moved = (axis, middle) => (to[axis] - middle) / this.scale - (from[axis] - middle) / before;
    const narrowing = this.flat ? 1 : Math.max(0.4, Math.cos(this.lat));
    this.set({
      lat: this.lat + moved("y", this.height / 2),
      lon: this.lon - moved("x", this.width / 2) / narrowing,
    });
  }

  /** Returns a function from a direction to its pixel. `facing` is below 0 on a globe's far side. */
  projection() {
    const { dot, latLon } = Atlas.cells;
    const { scale, axes } = this;
    const pixel = (x, y, facing) => ({
      x: this.width / 2 + x * scale,
      y: this.height / 2 - y * scale,
      facing,
    });
    if (!this.flat) return (direction) => pixel(...axes.map((axis) => dot(axis, direction)));
    return (direction) => {
      const { lat, lon } = latLon(direction);
      return pixel(Atlas.Lens.wrapped(lon - this.lon), lat - this.lat, 1);
    };
  }

  /** The cell under a pixel, or null where the world is not. */
  cellAt(pixel) {
    const { direction, nearest, plus } = Atlas.cells;
    const [x, y] = [(pixel.x - this.width / 2) / this.scale, (this.height / 2 - pixel.y) / this.scale];
    if (this.flat)
      return Math.abs(this.lat + y) > Math.PI / 2 ? null : nearest(direction(this.lat + y, this.lon + x));
    const depth = Math.sqrt(1 - x * x - y * y);
    if (Number.isNaN(depth)) return null;
    return nearest(this.axes.reduce((sum, axis, index) => plus(sum, axis, [x, y, depth][index]), [0, 0, 0]));
  }
};
