// The page's styles and script live in a module, because JSR serves no other kind of asset.

/** The colours of both themes, and text. */
const BASE_STYLES = `
:root {
  color-scheme: light dark;
  --page: light-dark(#fbfbfa, #16181c);
  --card: light-dark(#fff, #1e2127);
  --ink: light-dark(#1c1e21, #e6e8eb);
  --soft: light-dark(#5c636b, #9ba3ad);
  --rule: light-dark(#d9dce0, #383d46);
  --good: light-dark(#17693a, #63d08c);
  --bad: light-dark(#b3261e, #ff8f86);
  --odd: light-dark(#7d5700, #f0c35a);
}
body {
  max-width: 76rem;
  margin: 0 auto;
  padding: 1.2rem;
  background: var(--page);
  color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif;
}
code, h2, dd {
  font-family: ui-monospace, monospace;
  font-size: .92em;
  overflow-wrap: anywhere;
}
h1 {
  margin: 0;
  font-size: 1rem;
  color: var(--soft);
}
h3 {
  margin: .9rem 0 .3rem;
  font-size: .85rem;
  color: var(--soft);
}
`;

/** The summary, the alerts and the row of controls. */
const HEADER_STYLES = `
.lead {
  margin: .2rem 0 1rem;
  font-size: 1.35rem;
  font-weight: 600;
}
.alert {
  padding: .5rem .8rem;
  border-left: 4px solid var(--odd);
  background: var(--card);
}
.tools, .values, .call, summary {
  display: flex;
  flex-wrap: wrap;
  gap: .4rem 1rem;
  align-items: center;
}
.tools { margin-bottom: 1rem; }
#search { flex: 1; }
input, button {
  padding: .3rem .6rem;
  border: 1px solid var(--rule);
  border-radius: 5px;
  background: var(--card);
  color: inherit;
  font: inherit;
}
button { cursor: pointer; font-size: .85rem; }
:focus-visible { outline: 2px solid Highlight; outline-offset: 1px; }
`;

/** The collapsible section of a target. A verdict is `short` of full coverage, or `whole`. */
const SECTION_STYLES = `
details {
  margin-bottom: .4rem;
  border: 1px solid var(--rule);
  border-radius: 6px;
  background: var(--card);
  content-visibility: auto;
  contain-intrinsic-size: auto 2.6rem;
}
summary {
  padding: .5rem .8rem;
  cursor: pointer;
  outline-offset: -2px !important;
}
summary::before { content: "▸"; color: var(--soft); }
[open] > summary::before { content: "▾"; }
summary h2 { flex: 1; margin: 0; }
summary b { width: 7.5rem; text-align: right; }
.facts, footer, dt { color: var(--soft); }
.short { color: var(--bad); }
.whole { color: var(--good); }
footer { margin-top: 1.5rem; font-size: .85rem; }
.body {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(28rem, 100%), 1fr));
  gap: 0 2rem;
  padding: 0 .8rem .9rem;
  border-top: 1px solid var(--rule);
}
.body > div { min-width: 0; }
.input { margin-top: .8rem; }
.input > b { display: block; margin-bottom: .2rem; }
.scroll { overflow-x: auto; }
`;

/** A badge is an `i` element, whose class is its state. */
const BADGE_STYLES = `
.value {
  display: inline-flex;
  gap: .35rem;
  align-items: center;
}
i {
  display: inline-grid;
  place-items: center;
  width: 1.35rem;
  height: 1.35rem;
  box-sizing: border-box;
  border-radius: 4px;
  background: var(--card);
  font: 700 .85rem system-ui;
}
.exercised {
  color: var(--good);
  border: 1px solid;
  border-radius: 50%;
}
.missing { background: var(--bad); color: var(--card); }
.unknown { color: var(--odd); border: 2px dashed; }
.excluded {
  color: var(--soft);
  background: repeating-linear-gradient(45deg, var(--rule) 0 2px, transparent 2px 5px);
}
`;

/** Number lines and pair tables. Row 999 puts the stops under any number of bands. */
const FIGURE_STYLES = `
.line { display: grid; grid-auto-columns: minmax(max-content, 1fr); }
.band {
  display: flex;
  gap: .3rem;
  justify-content: center;
  margin: 0 2px 4px;
  padding: 0 .4rem;
  border: solid var(--soft);
  border-width: 0 1px 1px;
  font-size: .85rem;
}
.stop {
  grid-row: 999;
  display: grid;
  justify-items: center;
  align-content: start;
  padding: 0 .4rem;
  background: linear-gradient(var(--soft), var(--soft)) 0 .65rem / 100% 1px no-repeat;
}
.pairs { margin-top: 1rem; border-collapse: collapse; }
.pairs th, .pairs td {
  padding: .2rem .45rem;
  text-align: center;
  white-space: nowrap;
}
.pairs td:has(i) { border: 1px solid var(--rule); }
.pairs [scope^=row] { text-align: right; }
.pairs code { font-weight: 400; overflow-wrap: normal; }
`;

/** Calls to copy, notes, and the table that `traceHtml` appends. */
const LIST_STYLES = `
.call {
  flex-wrap: nowrap;
  justify-content: space-between;
  margin-bottom: .25rem;
}
.call button { padding: .05rem .5rem; }
dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  gap: 0 1rem;
  margin: 0;
}
dd {
  margin: 0;
  white-space: pre-wrap;
  align-self: center;
}
.requirements { width: 100%; border-collapse: collapse; }
.requirements :is(th, td) {
  padding: .3rem .6rem;
  border-bottom: 1px solid var(--rule);
  text-align: left;
  vertical-align: top;
}
`;

export const PAGE_STYLES = [
  BASE_STYLES,
  HEADER_STYLES,
  SECTION_STYLES,
  BADGE_STYLES,
  FIGURE_STYLES,
  LIST_STYLES,
].join("");

/** Hides each target that lacks any of the words in the search box. */
const SEARCH_SCRIPT = `
const search = document.getElementById("search");
const targets = [...document.querySelectorAll("details[data-text]")];

search.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\\s+/);
  for (const target of targets)
    target.hidden = !words.every((word) => target.dataset.text.includes(word));
  document.getElementById("none").hidden = targets.some((target) => !target.hidden);
});
`;

/**
 * `j` and `k` step through the targets that are shown, and `/` goes to the search box. From there,
 * Enter and the down arrow go to the first target, since `indexOf` gives -1 outside any target.
 */
const KEYBOARD_SCRIPT = `
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const step = event.target === search
    ? { Enter: 1, ArrowDown: 1 }[event.key]
    : { j: 1, k: -1 }[event.key];
  const shown = targets.filter((target) => !target.hidden);
  if (step)
    shown[shown.indexOf(event.target.closest("details")) + step]?.firstElementChild.focus();
  else if (event.key === "/" && event.target !== search)
    search.focus();
  else
    return;
  event.preventDefault();
});
`;

/** Switches the theme, and copies a call. The call is selected first, in case copying is refused. */
const BUTTON_SCRIPT = `
document.addEventListener("click", async ({ target }) => {
  if (target.id === "theme") {
    const { style } = document.documentElement;
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
  } else if (target.matches(".call button")) {
    getSelection().selectAllChildren(target.previousElementSibling);
    await navigator.clipboard.writeText(target.previousElementSibling.textContent);
    target.textContent = "Copied";
  }
});
`;

export const PAGE_SCRIPT = [SEARCH_SCRIPT, KEYBOARD_SCRIPT, BUTTON_SCRIPT].join("");
