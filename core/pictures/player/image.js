// Saves the stage as a PNG for slides, by drawing a copy of it inside an SVG.

const IMAGE_WIDTH = 2400;
const IMAGE_MARGIN = 16;

async function saveImage(root, stage, name) {
  const css = [...root.querySelectorAll("style")].map((style) => style.textContent).join("\n");
  const computed = getComputedStyle(stage);
  const theme = [...new Set(css.match(/--st-[\w-]+/g))].map((v) => [
    v,
    computed.getPropertyValue(v),
  ]);
  const [width, height] = [
    stage.offsetWidth + 2 * IMAGE_MARGIN,
    stage.offsetHeight + 2 * IMAGE_MARGIN,
  ];
  const style = {
    ...Object.fromEntries(theme),
    padding: `${IMAGE_MARGIN}px`,
    background: computed.getPropertyValue("--st-background-color"),
    fontSize: computed.fontSize,
  };
  const page = el("div", { class: "player still", style }, el("style", {}, css), frozenCopy(stage));
  const drawing = svg("svg", { width, height }, svg("foreignObject", { width, height }, page));
  const image = new Image();
  image.src =
    "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(drawing));
  await image.decode();
  const canvas = el("canvas", {
    width: IMAGE_WIDTH,
    height: Math.round((IMAGE_WIDTH * height) / width),
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  el("a", { href: canvas.toDataURL("image/png"), download: `${name}.png` }).click();
}

// A clone loses what canvases show and how far boxes are scrolled.
function frozenCopy(stage) {
  const copy = stage.cloneNode(true);
  const twins = copy.querySelectorAll("*");
  stage.querySelectorAll("*").forEach((node, index) => {
    const twin = twins[index];
    if (node instanceof HTMLCanvasElement) {
      twin.style.background = `url(${node.toDataURL()}) 0 0 / 100% 100%`;
      const box = {
        display: "block",
        width: `${node.offsetWidth}px`,
        height: `${node.offsetHeight}px`,
      };
      const look = { class: node.className, style: twin.style.cssText };
      twin.replaceWith(fill(el("div", look), { style: box }, []));
    }
    if (node.scrollLeft || node.scrollTop) {
      twin.style.overflow = "hidden";
      for (const child of twin.children)
        child.style.translate = `${-node.scrollLeft}px ${-node.scrollTop}px`;
    }
  });
  return copy;
}
