// A still copy of a picture with nothing scrolled out of sight, for images and for print.

// Lays the copy out in `root`, off the screen, with `caption` under it. The caller removes it.
function wholeCopy(root, stage, caption) {
  const copy = stage.cloneNode(true);
  const twins = copy.querySelectorAll("canvas");
  stage.querySelectorAll("canvas").forEach((canvas, index) => {
    if (canvas.width && canvas.height) twins[index].getContext("2d").drawImage(canvas, 0, 0);
  });
  // The outer box keeps its width, so that the same container queries hold.
  const style = { width: `${stage.offsetWidth}px` };
  const sheet = el("div", { class: "sheet" }, copy, el("p", { class: "origin" }, caption));
  const still = el("div", { class: "player still", style, inert: "" }, sheet);
  root.append(still);
  const boxes = [...copy.querySelectorAll("*")].filter((node) =>
    /auto|scroll/.test(getComputedStyle(node).overflow),
  );
  for (const box of boxes) box.style.overflow = "hidden";
  widen(sheet, boxes);
  for (const box of boxes.reverse()) heighten(box, sheet);
  return still;
}

// A box gets only a share of the added width if it has neighbours, so this takes a few rounds.
function widen(sheet, boxes) {
  for (let round = 1; round <= 6; round++) {
    const hidden = Math.max(0, ...boxes.map((box) => box.scrollWidth - box.clientWidth));
    if (hidden <= 1) return;
    sheet.style.width = `${sheet.offsetWidth + round * hidden}px`;
  }
}

// Makes a box as tall as its content, and lets everything around it grow.
function heighten(box, sheet) {
  if (box.scrollHeight <= box.clientHeight + 1) return;
  const changes = [[box, { minHeight: `${box.scrollHeight + 2}px` }]];
  for (let node = box.parentElement; node !== sheet; node = node.parentElement) {
    const { display, gridTemplateRows } = getComputedStyle(node);
    const change = { minHeight: `${node.offsetHeight}px`, height: "auto", maxHeight: "none" };
    if (display === "grid") {
      change.gridTemplateRows = gridTemplateRows.replace(/[\d.]+px/g, "minmax($&, max-content)");
    }
    changes.push([node, { ...change, flexShrink: 0 }]);
  }
  for (const [node, change] of changes) Object.assign(node.style, change);
}
