// From a map's coordinates, each within ±1, to pixels: turn (in 3D), zoom, then pan.

const MAP_MARGIN = [20, 14];
const MOST_ZOOM = 200;

class Camera {
  // `view` is plain data, so that a saved file opens with the same zoom.
  constructor(solid, view) {
    Object.assign(this, { solid, view });
    if (!view.zoom) this.reset();
  }

  reset() {
    Object.assign(this.view, { zoom: 1, panX: 0, panY: 0, yaw: 0.5, pitch: 0.3 });
  }

  // One scale for both axes: the largest at which the map's `extent` fits.
  frame(width, height, extent, margin = MAP_MARGIN) {
    const [across, up] = this.solid ? [1, 0.87] : extent;
    const scale = Math.min((width / 2 - margin[0]) / across, (height / 2 - margin[1]) / up);
    Object.assign(this, { width, height, scale });
  }

  // Returns [x, y, nearness]; nearness runs from about −1 at the back to 1 at the front.
  see(x, y, z = 0) {
    if (this.solid) {
      const [cy, sy, cp, sp] = [
        Math.cos(this.view.yaw),
        Math.sin(this.view.yaw),
        Math.cos(this.view.pitch),
        Math.sin(this.view.pitch),
      ];
      [x, z] = [x * cy + z * sy, z * cy - x * sy];
      [y, z] = [y * cp - z * sp, z * cp + y * sp];
    }
    return [
      this.width / 2 + this.view.panX + x * this.view.zoom * this.scale,
      this.height / 2 + this.view.panY - y * this.view.zoom * this.scale,
      z,
    ];
  }

  // What lies under the pixel (x, y) stays there.
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = Math.min(Math.max(this.view.zoom * factor, 1), MOST_ZOOM);
    const [dx, dy, ratio] = [x - this.width / 2, y - this.height / 2, zoom / this.view.zoom];
    this.view.zoom = zoom;
    this.panTo(dx - (dx - this.view.panX) * ratio, dy - (dy - this.view.panY) * ratio);
  }

  panTo(x, y) {
    const within = (value, size) =>
      Math.min(
        Math.max(value, (-size * (this.view.zoom - 1)) / 2),
        (size * (this.view.zoom - 1)) / 2,
      );
    [this.view.panX, this.view.panY] = [within(x, this.width), within(y, this.height)];
  }

  drag(dx, dy) {
    if (!this.solid) return this.panTo(this.view.panX + dx, this.view.panY + dy);
    this.view.yaw += dx / 150;
    this.view.pitch = Math.min(Math.max(this.view.pitch + dy / 150, -1.5), 1.5);
  }

  // Pan, if need be, to bring this pixel into sight.
  reveal(x, y) {
    if (x > 0 && x < this.width && y > 0 && y < this.height) return;
    this.panTo(this.view.panX + this.width / 2 - x, this.view.panY + this.height / 2 - y);
  }
}
