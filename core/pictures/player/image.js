// Draws a picture on a canvas, by way of an SVG image that holds a whole copy of it.

const IMAGE_MARGIN = 16;
const LONGEST_SIDE = 16000; // browsers refuse larger canvases
const MOST_PIXELS = 16e6;
const FONT_PROBE = 24; // the height of a strip under the picture, which the canvas leaves out

// `pixels` is how wide the part that was on screen becomes.
async function imageOf(root, stage, caption, pixels) {
  await document.fonts.ready;
  const still = wholeCopy(root, stage, caption);
  try {
    const sheet = still.firstChild;
    const [width, height] = [sheet.offsetWidth, sheet.offsetHeight].map(
      (side) => side + 2 * IMAGE_MARGIN,
    );
    const scale = Math.min(
      pixels / (stage.offsetWidth + 2 * IMAGE_MARGIN),
      LONGEST_SIDE / Math.max(width, height),
      Math.sqrt(MOST_PIXELS / (width * height)),
    );
    const canvas = el("canvas", {
      width: Math.round(width * scale),
      height: Math.round(height * scale),
    });
    const pen = canvas.getContext("2d");
    pen.scale(scale, scale);
    pen.fillStyle = getComputedStyle(still).getPropertyValue("--st-background-color");
    pen.fillRect(0, 0, width + 1, height + 1);
    for (const inner of sheet.querySelectorAll("canvas")) moveOnto(pen, inner, sheet);
    pen.drawImage(await svgImage(root, still, width, height), 0, 0);
    return canvas;
  } finally {
    still.remove();
  }
}

// WebKit does not wait for images inside an SVG image. So a canvas is painted directly, after the
// backgrounds behind it, and leaves a hole in the copy.
function moveOnto(pen, canvas, sheet) {
  const corner = sheet.getBoundingClientRect();
  const place = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x - corner.x + IMAGE_MARGIN, y - corner.y + IMAGE_MARGIN, width, height];
  };
  const behind = [];
  for (let node = canvas; node !== sheet; node = node.parentElement) behind.unshift(node);
  for (const node of behind) {
    const { backgroundColor, borderTopLeftRadius } = getComputedStyle(node);
    pen.fillStyle = backgroundColor;
    pen.beginPath();
    pen.roundRect(...place(node), Number.parseFloat(borderTopLeftRadius));
    pen.fill();
    node.style.backgroundColor = "transparent";
  }
  if (canvas.width && canvas.height) pen.drawImage(canvas, ...place(canvas));
  const { position, width, height, gridArea } = getComputedStyle(canvas);
  canvas.replaceWith(el("div", { style: { position, width, height, gridArea } }));
}

// An SVG image sees nothing of the page: it needs the styles, the theme and the fonts inside it.
async function svgImage(root, still, width, height) {
  const css = [...root.querySelectorAll("style")]
    .map((style) => style.textContent)
    .join("\n")
    .replace(/([\d.]+)vh\b/g, (_, share) => `${(share * innerHeight) / 100}px`);
  const computed = getComputedStyle(still);
  const theme = css.match(/--st-[\w-]+/g).map((name) => [name, computed.getPropertyValue(name)]);
  const style = {
    ...Object.fromEntries(theme),
    padding: `${IMAGE_MARGIN}px`,
    fontSize: computed.fontSize,
  };
  const lang = root.host.closest("[lang]")?.lang;
  const faces = await fontFaces(still);
  const page = el("div", { style, lang }, el("style", {}, faces, css), still.cloneNode(true));
  const probe = { y: height + FONT_PROBE - 4, style: { font: `16px ${computed.fontFamily}` } };
  const drawing = svg(
    "svg",
    { width, height: height + FONT_PROBE },
    svg("foreignObject", { width, height }, page),
    svg("text", probe, "M"),
  );
  const image = new Image();
  // XML has no way to write most control characters, or half of a surrogate pair.
  const text = new XMLSerializer()
    .serializeToString(drawing)
    .replace(/[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu, "\ufffd");
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
  await image.decode();
  await textAppears(image, height);
  return image;
}

// Text stays invisible until its font has loaded, which `decode` does not always wait for.
async function textAppears(image, top) {
  const pen = el("canvas", { width: FONT_PROBE, height: FONT_PROBE }).getContext("2d");
  for (let tries = 0; tries < 60; tries++) {
    pen.drawImage(image, 0, -top);
    await new Promise((resolve) => setTimeout(resolve, 50));
    if (pen.getImageData(0, 2, FONT_PROBE, FONT_PROBE).data.some(Boolean)) return;
  }
}

// The page's @font-face rules that `still` uses, with their files written into them.
async function fontFaces(still) {
  const face = ({ fontFamily, fontStyle }) =>
    `${fontFamily.split(",")[0].replaceAll('"', "")} ${fontStyle || "normal"}`;
  const used = new Set(
    [...still.querySelectorAll("*")].map((node) => face(getComputedStyle(node))),
  );
  const ours = [...document.styleSheets].filter(
    ({ href }) => !href || href.startsWith(location.origin),
  );
  const rules = ours
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSFontFaceRule && used.has(face(rule.style)));
  return Promise.all(rules.map(withFileInside));
}

async function withFileInside(rule) {
  const [, address] = rule.cssText.match(/url\("?([^")]+)/);
  const text = rule.cssText.replace("{", "{ font-display: block;");
  if (address.startsWith("data:")) return text;
  const url = new URL(address, rule.parentStyleSheet.href ?? location.href);
  const file = await fetch(url, { cache: "force-cache" }).catch(() => null);
  if (!file) return ""; // the server has gone and nothing is cached: the system's font will do
  const reader = new FileReader();
  reader.readAsDataURL(await file.blob());
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return text.replace(address, reader.result);
}
