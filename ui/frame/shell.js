// Streamlit adds a history entry each time the address changes, so every setting and step would
// stand between the Back button and the previous page. Within one page, replace the entry instead.
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, title, url);
};

// A step or a control inside a fragment changes the address, but does not redraw the page links.
// Give a link the current settings before it can be opened in a new tab or copied.
document.onpointerdown = document.onkeydown = ({ target }) => {
  const link = target.closest?.("a[data-testid=stPageLink-NavLink]");
  if (!link) return;
  link.search = location.search;
  // Streamlit would take a Ctrl-click for a plain one, and stay in this tab.
  link.onclick = (click) => {
    if (click.ctrlKey || click.metaKey) click.stopPropagation();
  };
};

// On a phone the bar of pages scrolls sideways. Bring the current page's name into sight.
document.documentElement.onanimationstart = ({ animationName, target }) => {
  if (animationName === "arrive") target.scrollIntoView({ block: "nearest", inline: "center" });
};

// This style must outlast a run that fails before it has drawn anything.
window.keepStyle = (css) => {
  window.keptStyle ??= document.head.appendChild(document.createElement("style"));
  window.keptStyle.textContent = css;
};
