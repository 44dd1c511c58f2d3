// From a map's coordinates, each within ±1, to pixels: turn (in 3D), zoom, then pan.

const MAP_MARGIN = [44, 26];
const MOST_ZOOM = 200;

class Camera {
  constructor(solid) {
    this.solid = solid;
    this.reset();
  }

  reset() {
    Object.assign(this, { zoom: 1, panX: 0, panY: 0, yaw: 0.5, pitch: 0.3 });
  }

  frame(width, height, margin = MAP_MARGIN) {
    Object.assign(this, { width, height, reachX: width / 2 - margin[0], reachY: height / 2 - margin[1] });
    if (this.solid) this.reachX = this.reachY = Math.min(1.15 * this.reachY, this.reachX);
  }

  // Returns [x, y, nearness]; nearness runs from about −1 at the back to 1 at the front.
  see(x, y, z = 0) {
    if (this.solid) {
      const [cy, sy, cp, sp] = [Math.cos(this.yaw), Math.sin(this.yaw), Math.cos(this.pitch), Math.sin(this.pitch)];
      [x, z] = [x * cy + z * sy, z * cy - x * sy];
      [y, z] = [y * cp - z * sp, z * cp + y * sp];
    }
    return [
      this.width / 2 + this.panX + x * this.zoom * this.reachX,
      this.height / 2 + this.panY - y * this.zoom * this.reachY,
      z,
    ];
  }

  // What lies under the pixel (x, y) stays there.
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), MOST_ZOOM);
    const [dx, dy, ratio] = [x - this.width / 2, y - this.height / 2, zoom / this.zoom];
    this.zoom = zoom;
    this.panTo(dx - (dx - this.panX) * ratio, dy - (dy - this.panY) * ratio);
  }

  panTo(x, y) {
    const within = (value, size) => Math.min(Math.max(value, (-size * (this.zoom - 1)) / 2), (size * (this.zoom - 1)) / 2);
    [this.panX, this.panY] = [within(x, this.width), within(y, this.height)];
  }

  drag(dx, dy) {
    if (!this.solid) return this.panTo(this.panX + dx, this.panY + dy);
    this.yaw += dx / 150;
    this.pitch = Math.min(Math.max(this.pitch + dy / 150, -1.5), 1.5);
  }

  // Pan, if need be, to bring this pixel into sight.
  reveal(x, y) {
    if (x > 0 && x < this.width && y > 0 && y < this.height) return;
    this.panTo(this.panX + this.width / 2 - x, this.panY + this.height / 2 - y);
  }
}
