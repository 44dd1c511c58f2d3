// What must follow scrolling. Streamlit may run this again, so the old listeners go first.
{
  window.tokenTrailScrolling?.abort();
  window.tokenTrailScrolling = new AbortController();
  const options = { capture: true, signal: window.tokenTrailScrolling.signal };
  const FORMULA = ".katex-display";

  // Phones draw no scrollbar, so scrolling.css fades the edge behind which a formula goes on.
  const markEdge = (formula) => {
    const { scrollLeft, scrollWidth, clientWidth } = formula;
    formula.toggleAttribute("data-more", scrollWidth - clientWidth - scrollLeft > 2);
  };
  const sizes = new ResizeObserver(() => document.querySelectorAll(FORMULA).forEach(markEdge));
  const watch = ({ target }) => {
    if (!target.matches(FORMULA)) return;
    // Its parts change size when KaTeX's fonts arrive.
    for (const node of [target, ...target.querySelectorAll(".katex-html > *")]) sizes.observe(node);
  };
  document.addEventListener("animationstart", watch, options);

  // Streamlit's ⋮ button would stay in its corner, over whatever scrolls past.
  const follow = ({ target }) => {
    if (target.matches?.(FORMULA)) markEdge(target);
    if (!target.matches?.("[data-testid=stMain]")) return;
    const header = document.querySelector("[data-testid=stHeader]");
    header.style.translate = `0 -${Math.min(target.scrollTop, 2 * header.offsetHeight)}px`;
  };
  document.addEventListener("scroll", follow, options);
}
