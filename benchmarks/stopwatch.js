// Times a page from the inside, so that the driver's own delays are not counted. An answer lasts
// from the first request to the server until the frame after its last message has been drawn.
window.stopwatch = { start: null, end: null };

function afterNextFrame() {
  if (stopwatch.start === null) return;
  requestAnimationFrame(() => setTimeout(() => (stopwatch.end = performance.now())));
}

const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  stopwatch.start ??= performance.now();
  this.addEventListener("message", afterNextFrame);
  send.call(this, data);
};
new MutationObserver(afterNextFrame).observe(document, {
  subtree: true,
  attributeFilter: ["data-test-script-state"],
});

const hasPicture = () =>
  document.querySelector(".js-plotly-plot .main-svg") ||
  [...document.querySelectorAll("[data-testid=stBidiComponentIsolated]")].some((host) =>
    host.shadowRoot?.querySelector(".stage > *"),
  );

// Milliseconds since the address was opened, or false while there is no picture.
window.pictureTime = () => Boolean(hasPicture()) && performance.now();
