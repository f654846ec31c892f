// The script of the HTML report. The address holds the whole state of the page, as
// `#SECTION?q=WORDS&complete=hidden`, so that links, reloading and Back all agree with what is shown.

/**
 * A section of the page. One that is packed has no `element` until it is first shown.
 *
 * @typedef {{ id: string, text: string, isComplete: boolean, element?: HTMLElement, pack?: number }} Entry
 */

const SHOWN_AT_ONCE = 300;
const COPIED_MILLISECONDS = 1500;

const search = document.getElementById("search");
const hideComplete = document.getElementById("hide-complete");
const moreButton = document.getElementById("more");
const packs = [...document.querySelectorAll("script.pack")];
/** @type {Map<number, Promise<Record<string, string>>>} */
const unpacked = new Map();
/** @type {Entry[]} */
const entries = [...document.querySelectorAll(".entry")].map((element) => ({
  id: element.id,
  text: element.dataset.text,
  isComplete: "complete" in element.dataset,
  element,
}));
let mostPackedShown = 0;
/** Counts the updates, so that a slow one can tell that a later one has begun. */
let updateCount = 0;

/** @param {Element} holder A script element whose text is gzipped JSON in base64. */
function unpack(holder) {
  const bytes = Uint8Array.from(atob(holder.textContent), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")))
    .json();
}

/** @param {Entry} entry */
async function createElementOf(entry) {
  if (!unpacked.has(entry.pack)) unpacked.set(entry.pack, unpack(packs[entry.pack]));
  const template = document.createElement("template");
  template.innerHTML = (await unpacked.get(entry.pack))[entry.id];
  entry.element ??= template.content.firstElementChild;
}

/** @param {string} [wantedId] A section that must be shown, whatever the filters say. */
async function update(wantedId) {
  const ownCount = ++updateCount;
  const words = search.value.toLowerCase().split(/\s+/).filter((word) => word !== "");
  const matching = entries.filter(({ text, isComplete }) =>
    !(hideComplete.checked && isComplete) && words.every((word) => text.includes(word))
  );
  const shown = new Set(
    matching.filter(({ pack }, rank) =>
      pack === undefined || rank < SHOWN_AT_ONCE + mostPackedShown
    ),
  );
  const wanted = entries.find(({ id }) => id === wantedId);
  if (wanted) shown.add(wanted);
  await Promise.all([...shown].filter(({ element }) => !element).map(createElementOf));
  if (ownCount !== updateCount) return;

  for (const entry of entries) {
    if (entry.element) entry.element.hidden = !shown.has(entry);
  }
  const packedShown = entries.filter((entry) => entry.pack !== undefined && shown.has(entry));
  document.getElementById("unpacked").replaceChildren(...packedShown.map(({ element }) => element));
  moreButton.hidden = shown.size >= matching.length;
  document.getElementById("none").hidden = shown.size > 0;
  document.getElementById("overview").hidden = words.length > 0;
  document.getElementById("count").textContent = `${matching.length} of ${entries.length}`;
  if (wanted) {
    wanted.element.open = true;
    wanted.element.scrollIntoView();
    wanted.element.firstElementChild.focus();
  }
}

function readAddress() {
  const [id, query] = location.hash.slice(1).split("?");
  const parameters = new URLSearchParams(query);
  search.value = parameters.get("q") ?? "";
  hideComplete.checked = parameters.get("complete") === "hidden";
  return update(id);
}

/** @param {string} id The section that was last opened, or an empty text. */
function writeAddress(id) {
  const parameters = new URLSearchParams();
  if (search.value !== "") parameters.set("q", search.value);
  if (hideComplete.checked) parameters.set("complete", "hidden");
  history.replaceState(null, "", parameters.size > 0 ? `#${id}?${parameters}` : `#${id}`);
}

function applyFilters() {
  mostPackedShown = 0;
  writeAddress("");
  return update();
}

/** `j` and `k` step through the sections that are shown. From the search box, Enter goes to the first. */
function handleKey(/** @type {KeyboardEvent} */ event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isInSearch = event.target === search;
  const step = (isInSearch ? { Enter: 1, ArrowDown: 1 } : { j: 1, k: -1 })[event.key];
  if (step) {
    const shown = [...document.querySelectorAll(".entry:not([hidden])")];
    // Outside any section the position is -1, and so the next is the first.
    const position = shown.indexOf(event.target.closest(".entry"));
    shown[position + step]?.firstElementChild.focus();
    event.preventDefault();
  } else if (event.key === "/" && !isInSearch) {
    search.focus();
    event.preventDefault();
  }
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

/** The call is selected first, so that it can be copied by hand if the browser refuses. */
async function copyCall(/** @type {HTMLElement} */ button) {
  const call = button.previousElementSibling;
  getSelection().selectAllChildren(call);
  try {
    await navigator.clipboard.writeText(call.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
  setTimeout(() => button.textContent = "Copy", COPIED_MILLISECONDS);
}

function handleClick(/** @type {MouseEvent} */ { target }) {
  const heading = target.closest(".entry > summary");
  if (heading) writeAddress(heading.parentElement.open ? "" : heading.parentElement.id);
  else if (target.matches(".call button")) copyCall(target);
}

async function start() {
  const index = document.getElementById("packed-index");
  for (const entry of index ? await unpack(index) : []) entries.push(entry);
  search.addEventListener("input", applyFilters);
  hideComplete.addEventListener("change", applyFilters);
  moreButton.addEventListener("click", () => {
    mostPackedShown += SHOWN_AT_ONCE;
    update();
  });
  document.getElementById("theme").addEventListener("click", switchTheme);
  document.addEventListener("keydown", handleKey);
  document.addEventListener("click", handleClick);
  addEventListener("hashchange", readAddress);
  // What was typed while the index was being unpacked must not be lost.
  await (search.value === "" ? readAddress() : applyFilters());
}

start();
