// Shows the pictures of a saved file. `views` gives each view's style and `mount`.

const PRINTED_WIDTH = 680; // CSS pixels between the margins of A4 and of Letter
const PRINTED_HEIGHT = 780;

async function showAll(views, shared) {
  const players = [];
  const redraw = () => {
    for (const player of players) player.update(player.frame, player.record);
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  addEventListener("beforeprint", () => {
    document.documentElement.classList.add("paper");
    redraw();
    for (const player of players) copyForPrint(player);
  });
  addEventListener("afterprint", () => {
    document.documentElement.classList.remove("paper");
    for (const player of players) player.root.querySelector(".printed")?.remove();
    redraw();
  });
  if (window.frameElement?.dataset.fit !== undefined) fitFrame();
  await document.fonts.load('1em "Source Sans"'); // views measure their text
  for (const figure of document.querySelectorAll("figure[data-view]")) {
    try {
      players.push(await showPicture(figure, views[figure.dataset.view], shared));
      figure.querySelector(".fallback").remove();
    } catch (error) {
      // Another release may have made the record. The image that came with it stays.
      figure.querySelector(".host")?.remove();
      console.warn(error);
    }
  }
  document.body.dataset.ready = "";
}

async function showPicture(figure, view, shared) {
  const zipped = Uint8Array.from(atob(figure.dataset.packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [frame, body] = unpack(new Uint8Array(await new Response(stream).arrayBuffer()));
  const [record] = unpack(body);
  const host = el("div", { class: "host" });
  figure.prepend(host);
  const root = host.attachShadow({ mode: "open" });
  root.append(el("style", {}, view.style));
  const player = new Player(root, view.mount);
  player.memory = frame.memory ?? {};
  player.update({ ...frame, ...shared, listens: false }, record);
  const list = figure.closest("section").querySelector(".holds p");
  list?.parentElement.addEventListener("toggle", () => list.append(textsIn(record), " "), {
    once: true,
  });
  return player;
}

function textsIn(record) {
  const texts = new Set();
  const visit = (value) => {
    if (typeof value === "string") texts.add(visible(value));
    else if (value && !ArrayBuffer.isView(value)) Object.values(value).forEach(visit);
  };
  visit(record);
  return [...texts].join(" · ");
}

// Print has no time to lay a view out again, so it gets a whole copy, scaled to the page.
function copyForPrint(player) {
  player.root.querySelector(".printed")?.remove();
  const still = wholeCopy(player.root, player.stage, player.place());
  const { offsetWidth, offsetHeight } = still.firstChild;
  const scale = Math.min(1, PRINTED_WIDTH / offsetWidth, PRINTED_HEIGHT / offsetHeight);
  Object.assign(still.style, { scale, transformOrigin: "0 0" });
  player.root.append(
    el("div", { class: "printed", style: { height: `${offsetHeight * scale}px` } }, still),
  );
}

// In a notebook the file lies in an iframe, which would not follow its content's height.
function fitFrame() {
  new ResizeObserver(() => {
    window.frameElement.style.height = `${document.body.offsetHeight + 2}px`;
  }).observe(document.body);
}
