// Dragging, zooming, clicking and the lasso.

const TOOL_ICONS = {
  zoomIn: "M12 5v14M5 12h14",
  zoomOut: "M5 12h14",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  lasso:
    "M8 15.5C5.5 14.5 4 12.5 4 10.5 4 7.5 7.5 5 12 5s8 2.5 8 5.5S16.5 16 12 16c-3 0-5-2-5.5 0S9 19 8 21",
};
const DRAG_PIXELS = 4;

function insideLoop(loop, x, y) {
  let inside = false;
  loop.forEach(([x1, y1], i) => {
    const [x2, y2] = loop.at(i - 1);
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) inside = !inside;
  });
  return inside;
}

function addGestures(plot, { t, choose, isolate }) {
  const { node, camera } = plot;
  let press = null;
  let lassoing = false;
  const pixel = (event) => {
    const box = node.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const change = (move) => {
    move();
    // A finger scrolls the page, unless there is something here to drag.
    node.classList.toggle("held", lassoing || camera.view.zoom > 1 || camera.solid);
    node.classList.toggle("lassoing", lassoing);
    lasso?.setAttribute("aria-pressed", lassoing);
    plot.paint();
  };
  const tool = (name, move) =>
    el(
      "button",
      { type: "button", title: t(name), "aria-label": t(name), onclick: () => change(move) },
      svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: TOOL_ICONS[name] })),
    );
  const lasso = isolate && tool("lasso", () => (lassoing = !lassoing));
  fill(plot.tools, {}, [
    tool("zoomIn", () => camera.zoomBy(1.7)),
    tool("zoomOut", () => camera.zoomBy(1 / 1.7)),
    tool("whole", () => camera.reset()),
    lasso,
  ]);

  node.onpointerdown = (event) => {
    if (event.button === 0 && !plot.tools.contains(event.target))
      press = { path: [pixel(event)], dragged: false };
  };
  node.onpointermove = (event) => {
    const [x, y] = pixel(event);
    if (!event.buttons) press = null;
    if (!press) return plot.hover(event.target === plot.canvas ? plot.dotAt(x, y) : null);
    const [lastX, lastY] = press.path.at(-1);
    if (!press.dragged && Math.hypot(x - lastX, y - lastY) < DRAG_PIXELS) return;
    press.dragged = true;
    press.path.push([x, y]);
    node.setPointerCapture(event.pointerId);
    change(() => {
      if (lassoing) plot.loop = press.path;
      else camera.drag(x - lastX, y - lastY);
    });
  };
  node.onpointerup = (event) => {
    if (plot.loop) {
      const caught = plot.places.flatMap(([x, y], i) =>
        plot.isShown(i) && insideLoop(plot.loop, x, y) ? [i] : [],
      );
      plot.loop = null;
      change(() => (lassoing = caught.length < 2));
      if (caught.length >= 2) isolate(caught);
    } else if (press && !press.dragged && event.target === plot.canvas) {
      const dot = plot.dotAt(...pixel(event));
      if (dot !== null) choose(dot);
    }
    press = null;
  };
  node.onpointerleave = () => plot.hover(null);
  node.onwheel = (event) => {
    if (camera.view.zoom === 1 && event.deltaY > 0) return; // let the page scroll
    event.preventDefault();
    change(() => camera.zoomBy(Math.exp(-event.deltaY / 400), ...pixel(event)));
  };
  change(() => {});
}
