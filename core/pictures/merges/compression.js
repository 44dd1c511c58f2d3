// Characters per token against the number of merges, with a cursor on each run's curve.

// Draws the curves once, and returns the function that moves their cursors.
function compressionCurves(plot, runs, t, go) {
  const [width, height] = [plot.clientWidth, plot.clientHeight];
  const last = Math.max(...runs.map(lastStepOf));
  const [left, right, top, bottom] = [30, width - 14, runs.length > 1 ? 22 : 8, height - 36];
  const reach = Math.log1p(Math.max(last, 1));
  const ceiling = Math.max(...runs.map((run) => run.ratios.at(-1)), 1);
  const x = (step) => left + ((right - left) * Math.log1p(step)) / reach;
  const y = (ratio) => bottom - ((bottom - top) * ratio) / ceiling;
  const stepAt = (pixel) =>
    Math.max(0, Math.min(Math.round(Math.expm1((reach * (pixel - left)) / (right - left))), last));
  const steps = [
    ...new Set(Array.from({ length: 201 }, (_, i) => stepAt(left + (i * (right - left)) / 200))),
  ];
  const path = (run, upTo) =>
    [...steps.filter((step) => step < upTo), upTo]
      .map((step, i) => `${i ? "L" : "M"}${x(step)},${y(run.ratios[step])}`)
      .join("");
  const stride = Math.ceil(ceiling / 4);
  const levels = [0, 1, 2, 3, 4].map((i) => i * stride).filter((level) => level <= ceiling);
  const marks = runs.map((run) => ({
    run,
    area: runs.length === 1 && svg("path", { class: "area" }),
    done: svg("path", { class: "done" }),
    cursor: svg("circle", { r: 6 }),
    name: svg("text", { class: "name", "text-anchor": "middle" }, run.name),
  }));
  const onclick = (event) => go(stepAt(event.clientX - plot.getBoundingClientRect().left));
  const every =
    x(10000) - x(1000) < 50 && last >= 10000 ? [0, 100, 10000] : [0, 10, 100, 1000, 10000];
  plot.append(
    svg(
      "svg",
      { width, height, onclick },
      levels.map((level) => [
        svg("line", { x1: left, x2: right, y1: y(level), y2: y(level) }),
        svg("text", { x: left - 8, y: y(level) + 5, "text-anchor": "end" }, formatted(level)),
      ]),
      every
        .filter((step) => step <= last)
        .map((step) =>
          svg(
            "text",
            { x: Math.min(x(step), right - 6), y: bottom + 17, "text-anchor": "middle" },
            formatted(step),
          ),
        ),
      svg("text", { x: (left + right) / 2, y: height - 3, "text-anchor": "middle" }, t("axis")),
      marks.map(({ run, area, done, cursor, name }) =>
        svg(
          "g",
          { class: `run-${run.name ?? "B"}` },
          svg("path", { class: "ahead", d: path(run, lastStepOf(run)) }),
          area,
          done,
          cursor,
          name,
        ),
      ),
    ),
  );
  return (step) => {
    const reached = runs.map((run) => Math.min(step, lastStepOf(run)));
    const heights = runs.map((run, i) => y(run.ratios[reached[i]]));
    marks.forEach(({ run, area, done, cursor, name }, i) => {
      const line = path(run, reached[i]);
      done.setAttribute("d", line);
      if (area) area.setAttribute("d", `${line}V${bottom}H${left}Z`);
      fill(cursor, { cx: x(reached[i]), cy: heights[i] }, []);
      const isHigher = i === heights.lastIndexOf(Math.min(...heights));
      fill(name, { x: x(reached[i]), y: heights[i] + (isHigher ? -10 : 21) }, []);
    });
  };
}

function lastStepOf(run) {
  return run.ratios.length - 1;
}
