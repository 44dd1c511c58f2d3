// Deprecated, but the only way that needs no HTTPS. The field must lie inside the open dialog,
// which keeps the focus to itself.
function copyBySelection(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.style.cssText = "position: fixed; top: 0; opacity: 0";
  button.getRootNode().host.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

export default function ({ data: [data], parentElement }) {
  const button = parentElement.querySelector("button");
  button.textContent = data.label;
  button.onclick = () => {
    button.textContent = copyBySelection(data.text, button) ? `✓ ${data.copied}` : data.refused;
    setTimeout(() => {
      button.textContent = data.label;
    }, 2500);
  };
}
