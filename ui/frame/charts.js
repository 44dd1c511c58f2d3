// The saving buttons under a chart that Streamlit draws.

export default function ({ data, parentElement: root, setTriggerValue }) {
  const [frame] = unpack(data);
  const chart = {
    root,
    frame,
    get stage() {
      return root.host.closest("[class*=st-key-chart-]").querySelector(".svg-container");
    },
    caption: () => frame.origin,
    state: () => ({}),
  };
  const ask = (action, details) =>
    setTriggerValue("save", { action, name: frame.name, ...details });
  root.querySelector(".saving")?.remove();
  root.append(savingButtons(chart, ask));
}
