// Replaces Streamlit's own English wherever it appears. `translations` is from streamlit_words.py.
// It runs again on a change of language, and first puts back what it had replaced.
function translateStreamlit(translations) {
  // Only text inside these is touched, so a token that happens to read "Print" stays as it is.
  const STREAMLITS_OWN = [
    "[data-testid=stMainMenuPopover]",
    "[data-testid=InputInstructions]",
    "[data-testid=stFileUploader]",
    "[data-testid=stSelectboxVirtualDropdown]:not(:has([role=option][data-key]))",
    "[data-testid=stToastViewButton]",
    "[data-testid=stTooltipContent]",
    "[data-testid=stTooltipErrorContent]",
    "[data-testid=stDataFrameColumnMenu]",
    "[data-testid=stDataFrameColumnFormattingMenu]",
    ".gdg-search-status",
    "[data-testid=stDataFrameColumnVisibilityMenu]",
    "[data-testid=stSkipToContent]",
    "[role=dialog]:not(:has([data-testid=stVerticalBlock]))",
  ].join();
  const FILE_NAME = "[data-testid=stFileChipName]";
  const ATTRIBUTES = ["aria-label", "title", "placeholder"];

  const patterns = Object.entries(translations).map(([english, translated]) => [
    new RegExp(`^${english.replace(/[.+?()/]/g, "\\$&").replace(/\{(\w+)\}/g, "(?<$1>.+)")}$`),
    translated.replace(/\{(\w+)\}/g, "$$<$1>"),
  ]);
  const replaced = new Map(); // a text or attribute node -> [its English, its translation]

  function translate(node) {
    const english = node?.nodeValue;
    if (!english || replaced.get(node)?.[1] === english) return;
    const match = patterns.find(([pattern]) => pattern.test(english));
    if (!match) return;
    node.nodeValue = english.replace(...match);
    replaced.set(node, [english, node.nodeValue]);
  }

  function translatePage() {
    for (const node of replaced.keys()) {
      if (!(node.ownerElement ?? node).isConnected) replaced.delete(node);
    }
    for (const box of document.querySelectorAll(STREAMLITS_OWN)) {
      const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        if (!texts.currentNode.parentElement.closest(FILE_NAME)) translate(texts.currentNode);
      }
    }
    for (const name of ATTRIBUTES) {
      for (const element of document.querySelectorAll(`[${name}]:not(${FILE_NAME})`)) {
        translate(element.getAttributeNode(name));
      }
    }
  }

  const observer = new MutationObserver(translatePage);
  window.tokenTrailUntranslate?.();
  window.tokenTrailUntranslate = () => {
    observer.disconnect();
    for (const [node, [english, translated]] of replaced) {
      if (node.nodeValue === translated) node.nodeValue = english;
    }
  };
  if (!patterns.length) return;
  const changes = { childList: true, characterData: true, attributeFilter: ATTRIBUTES };
  observer.observe(document.body, { subtree: true, ...changes });
  translatePage();
}
