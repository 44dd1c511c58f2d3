// Where a tree's nodes go: one column a step, in depth-first order, so that no edges cross.

const TREE = { heading: 24, longest: 16 };
const RULER = document.createElement("canvas").getContext("2d");

function shortened(text, longest) {
  const letters = [...text];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : text;
}

function textWidth(text, size, family) {
  RULER.font = `600 ${size}px ${family}`;
  return RULER.measureText(text).width;
}

// Gives each node x, y (its left edge and its middle) and width. Returns the measures of the whole.
function layOut(nodes, { room, tall, family, numbers }) {
  const columns = Object.values(Object.groupBy(nodes, (node) => node.tokens.length));
  const rows = Math.max(...columns.map((column) => column.length));
  const pitch = Math.max(24, Math.min(84, tall / rows));
  const stacked = numbers && pitch >= 40;
  const box = stacked ? Math.min(pitch * 0.87, 62) : Math.min(pitch - 4, 32);
  const crowded = room / columns.length < 100;
  const size = stacked
    ? Math.min(Math.max(17, room / columns.length / 9), box * 0.41)
    : Math.min(crowded ? 14 : 17, box * 0.64);
  const small = stacked ? Math.max(12, size * 0.68) : 12;
  const height = Math.max(tall, rows * pitch);

  const widths = columns.map((column) =>
    Math.max(
      ...column.map((node) => {
        const [name, figures] = [
          textWidth(node.name, size, family),
          textWidth(node.figures, small, family),
        ];
        if (!numbers || !node.figures) return Math.max(22, name + (crowded ? 9 : 18));
        return stacked ? Math.max(name, figures) + 16 : name + figures + 20;
      }),
    ),
  );
  const spare = room - 12 - widths.reduce((sum, width) => sum + width);
  const gap = Math.max(numbers ? 30 : 17, Math.min(170, spare / Math.max(columns.length - 1, 1)));
  let x = 6 + Math.max(0, (spare - gap * (columns.length - 1)) / 2);
  columns.forEach((column, depth) => {
    const wished = column.map((node) => (depth ? nodes[node.parent].y - TREE.heading : height / 2));
    spaced(wished, pitch, height).forEach((y, row) => {
      Object.assign(column[row], { x, y: y + TREE.heading, width: widths[depth] });
    });
    x += widths[depth] + gap;
  });
  return {
    columns,
    box,
    size,
    small,
    stacked,
    gap,
    width: Math.max(room, x - gap + 6),
    height: height + TREE.heading + 2,
  };
}

// The places nearest to those wished for that are `pitch` apart: neighbours that collide form a block.
function spaced(wished, pitch, height) {
  const blocks = [];
  wished.forEach((y, row) => {
    let block = { sum: y - row * pitch, count: 1 };
    while (blocks.length && blocks.at(-1).sum / blocks.at(-1).count >= block.sum / block.count) {
      const above = blocks.pop();
      block = { sum: above.sum + block.sum, count: above.count + block.count };
    }
    blocks.push(block);
  });
  const [top, bottom] = [pitch / 2, height - (wished.length - 0.5) * pitch];
  return blocks
    .flatMap(({ sum, count }) => Array(count).fill(Math.max(top, Math.min(sum / count, bottom))))
    .map((y, row) => y + row * pitch);
}
