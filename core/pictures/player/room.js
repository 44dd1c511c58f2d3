// How tall a view may be, if the player's bar is to stay in the window.

const BAR_HEIGHT = 56;
const LOWEST_TOP = 420; // a view that starts below this is scrolled to, and has the window to itself

function roomFor(stage) {
  const scrolled = document.querySelector("[data-testid=stMain]")?.scrollTop ?? scrollY;
  const top = stage.getBoundingClientRect().top + scrolled;
  return innerHeight - BAR_HEIGHT - (top < LOWEST_TOP ? top : 215);
}
