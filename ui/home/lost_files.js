// Streamlit never tells Python of a file that is over its cap or fails on its way. This does, once
// the other files that were chosen with it have arrived.
export default function ({ setStateValue }) {
  const UPLOADER = ".st-key-picker [data-testid=stFileUploader]";
  const all = (selector) => [...document.querySelectorAll(`${UPLOADER} ${selector}`)];

  function report() {
    const chosen = window.tokenTrailChosenFiles;
    const chips = all("[data-testid=stFileChip]");
    const onTheWay = all("[data-testid=stFileChipIconSpinner]").length;
    if (!chosen || chips.length < chosen.length || onTheWay) return;
    window.tokenTrailChosenFiles = null;
    const files = all("[aria-invalid=true] [data-testid=stFileChipName]").map(({ title }) => ({
      name: title,
      size: chosen.find((file) => file.name === title)?.size ?? 0,
    }));
    const isAll = files.length === chips.length;
    if (files.length || window.tokenTrailLostFiles) {
      setStateValue("lost", files.length ? { id: Date.now(), files, isAll } : null);
    }
    window.tokenTrailLostFiles = files.length;
  }

  function note({ target, dataTransfer }) {
    if (!target.closest?.(UPLOADER)) return;
    const files = [...(dataTransfer ?? target).files].map(({ name, size }) => ({ name, size }));
    window.tokenTrailChosenFiles = [...(window.tokenTrailChosenFiles ?? []), ...files];
  }

  window.tokenTrailStopWatching?.();
  const observer = new MutationObserver(report);
  const picker = document.querySelector(".st-key-picker") ?? document.body;
  observer.observe(picker, { childList: true, subtree: true });
  for (const type of ["change", "drop"]) document.addEventListener(type, note, true);
  window.tokenTrailStopWatching = () => {
    observer.disconnect();
    for (const type of ["change", "drop"]) document.removeEventListener(type, note, true);
  };
  return window.tokenTrailStopWatching;
}
