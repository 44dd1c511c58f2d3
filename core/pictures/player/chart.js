// A Plotly figure in a saved file. In the app, Streamlit draws it.

function mount(stage, { figure }) {
  const { data, layout } = structuredClone(figure);
  const node = el("div", { class: "chart" });
  stage.append(node);
  const { color, fontFamily } = getComputedStyle(stage);
  const axis = { gridcolor: "#8883", zerolinecolor: "#8886", linecolor: "#8886", automargin: true };
  const clear = "#0000";
  layout.template = {
    layout: {
      font: { color, family: fontFamily },
      paper_bgcolor: clear,
      plot_bgcolor: clear,
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
    },
  };
  Object.assign(layout, { width: stage.offsetWidth, dragmode: false });
  // WebGL traces compile code as they run, which the file's security policy forbids.
  for (const trace of data) if (trace.type === "scattergl") trace.type = "scatter";
  globalThis.Plotly.newPlot(node, data, layout, { displayModeBar: false, showTips: false });
  return () => {};
}
