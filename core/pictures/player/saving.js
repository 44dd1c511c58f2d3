// The buttons by which a picture leaves: as an image, as a web page, or into the report.

const ICONS = {
  first: "M6 5h2v14H6zM19 5v14L9 12z",
  back: "M15.5 5 8.5 12l7 7 1.5-1.5-5.5-5.5L17 6.5z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  forward: "M8.5 5l7 7-7 7L7 17.5l5.5-5.5L7 6.5z",
  last: "M16 5h2v14h-2zM5 5v14l10-7z",
  image: "M11 4h2v8.2l3.1-3.1 1.4 1.4L12 16l-5.5-5.5 1.4-1.4 3.1 3.1zM5 18h14v2H5z",
  webpage: "M3 4h18v16H3zM5 8v10h14V8zM10 9.5l6 3.5-6 3.5z",
  report: "M5 3h14v18H5zM7 5v14h10V5zM11 8h2v3h3v2h-3v3h-2v-3H8v-2h3z",
};
const IMAGE_PIXELS = 2400;
const PREVIEW_PIXELS = 1400;

// Gives a button the icon and the words of its kind.
function dressButton(button, kind, words) {
  button.replaceChildren(svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[kind] })));
  return fill(button, { title: words[kind], "aria-label": words[kind] }, []);
}

// `picture` has `root`, `stage`, `frame`, `caption()` and `state()`. Only Python can write a web
// page or keep a report, so without `ask(action, details)` there is just the image.
function savingButtons(picture, ask) {
  const words = picture.frame.buttons;
  const image = (pixels) => imageOf(picture.root, picture.stage, picture.caption(), pixels);
  const actions = {
    image: async () => {
      const canvas = await image(IMAGE_PIXELS);
      downloadFile(
        `${picture.frame.name}.png`,
        await new Promise((resolve) => canvas.toBlob(resolve)),
      );
    },
    webpage: () => ask("webpage", picture.state()),
    report: async () => {
      const note = await askForNote(picture.root, words);
      if (note === null) return;
      const still = (await image(PREVIEW_PIXELS)).toDataURL("image/webp", 0.8);
      ask("report", { ...picture.state(), note, still });
    },
  };
  const button = (kind) => {
    const onclick = (event) => {
      if (event.detail > 1) return; // the second half of a double-click
      picture.pause?.();
      actions[kind]();
    };
    return dressButton(el("button", { type: "button", class: kind, onclick }), kind, words);
  };
  return el("div", { class: "saving" }, (ask ? Object.keys(actions) : ["image"]).map(button));
}

// Resolves to what was typed, or to null if the dialog is dismissed.
function askForNote(root, words) {
  const note = el("textarea", { rows: 4, maxlength: 5000, autofocus: "" });
  const dialog = el(
    "dialog",
    { class: "note-dialog", "aria-label": words.report },
    el(
      "form",
      { method: "dialog" },
      el("label", {}, words.note, note),
      el("button", { value: "" }, words.cancel),
      el("button", { value: "add" }, words.report),
    ),
  );
  // Streamlit cannot see that this is a text box, and would take "r" and "c" for its shortcuts.
  for (const kind of ["keydown", "keyup"]) {
    dialog.addEventListener(kind, (event) => event.stopPropagation());
  }
  root.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? note.value : null);
    };
  });
}

function downloadFile(name, blob) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
