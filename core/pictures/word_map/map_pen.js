// The marks that a map is made of: colours, dot shapes, lines, rings and arrows on a canvas.

const FREQUENCY_RAMP = [
  [86, 180, 233],
  [126, 110, 190],
  [213, 94, 0],
];

function rampColour(share) {
  const at = Math.min(share, 0.999) * (FREQUENCY_RAMP.length - 1);
  const [from, to] = FREQUENCY_RAMP.slice(Math.floor(at));
  return `rgb(${from.map((value, i) => Math.round(value + (to[i] - value) * (at % 1)))})`;
}

// Each cluster has a shape as well as a colour: [corners, turn]; no corners is a circle.
const DOT_SHAPES = [
  [0, 0],
  [4, 0.5],
  [3, 0],
  [4, 0],
  [3, 0.5],
  [5, 0],
  [3, 0.25],
  [3, 0.75],
];

function dotOutline(group, x, y, radius) {
  const [corners, turn] = DOT_SHAPES[group];
  if (!corners)
    return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  const reach = radius * (1 + 1.1 / corners);
  const corner = (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    return `${x + reach * Math.sin(angle)} ${y - reach * Math.cos(angle)}`;
  };
  return `M${Array.from({ length: corners }, corner).join("L")}z`;
}

class Pen {
  constructor(context, ink) {
    Object.assign(this, { context, ink });
  }

  line(points, globalAlpha, lineWidth, dashes = [], strokeStyle = this.ink) {
    const pen = Object.assign(this.context, { globalAlpha, lineWidth, strokeStyle });
    pen.setLineDash(dashes);
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(x, y);
    pen.stroke();
  }

  ring(x, y, radius, lineWidth) {
    const pen = Object.assign(this.context, { globalAlpha: 0.9, lineWidth, strokeStyle: this.ink });
    pen.setLineDash([]);
    pen.stroke(new Path2D(dotOutline(0, x, y, radius)));
  }

  arrow([x1, y1], [x2, y2], dashed) {
    const angle = Math.atan2(y2 - y1, x2 - x1);
    const back = (length, turn = 0) => [
      x2 - length * Math.cos(angle + turn),
      y2 - length * Math.sin(angle + turn),
    ];
    const colour = PALETTE[dashed ? 1 : 0];
    this.line([[x1, y1], back(12)], 1, 3.5, dashed ? [10, 7] : [], colour);
    this.line([back(28, 0.32), back(12), back(28, -0.32)], 1, 3.5, [], colour);
  }
}
