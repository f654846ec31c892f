// The collapsible sections of the page, which its script searches, filters and links to.
import { gzipSync } from "node:zlib";
import { Markup, markup } from "./markup.ts";

export interface PageEntry {
  /** What it is about, such as a target. Its address is made from this. */
  name: string;
  /** The words by which a search finds it. */
  words: string[];
  isComplete: boolean;
  isOpen?: boolean;
  heading: Markup;
  body: Markup;
}

/** A browser takes about a second over a few megabytes of elements, so the sections past this are packed. */
const MOST_PLAIN_CHARACTERS = 700_000;
const ENTRIES_PER_PACK = 200;

/** An ID that needs no escaping in an address. */
export function anchorOf(name: string): string {
  return name.replace(/[^\w./:@-]/g, (character) => `~${character.charCodeAt(0).toString(16)}~`);
}

export function entryMarkup(entry: PageEntry): Markup {
  const { name, isComplete, isOpen, heading, body } = entry;
  const flags = new Markup((isComplete ? " data-complete" : "") + (isOpen ? " open" : ""));
  const link = markup`<p class="wide"><a href="#${anchorOf(name)}">Link to this section</a></p>`;
  const searchText = searchTextOf(entry);
  return markup`<details class="entry" id="${anchorOf(name)}" data-text="${searchText}"${flags}>
<summary>${heading}</summary><div class="body">${body}${link}</div></details>`;
}

function searchTextOf({ name, words }: PageEntry): string {
  return [...new Set([name, ...words])].join(" ").toLowerCase();
}

/** The first entries as HTML, and the others compressed, for the script to unpack when they are shown. */
export function entryList(entries: Iterable<PageEntry>): Markup {
  const plain: Markup[] = [];
  const index: { id: string; text: string; isComplete: boolean; pack: number }[] = [];
  const packs: Markup[] = [];
  let waiting = new Map<string, string>();
  let plainLength = 0;
  const closePack = (): void => {
    const pack = packed(Object.fromEntries(waiting));
    packs.push(
      markup`<script type="text/plain" class="pack">${pack}</script>`,
    );
    waiting = new Map();
  };
  for (const entry of entries) {
    const section = entryMarkup(entry);
    plainLength += section.text.length;
    if (plainLength <= MOST_PLAIN_CHARACTERS || plain.length === 0) {
      plain.push(section);
      continue;
    }
    const id = anchorOf(entry.name);
    index.push({ id, text: searchTextOf(entry), isComplete: entry.isComplete, pack: packs.length });
    waiting.set(id, section.text);
    if (waiting.size === ENTRIES_PER_PACK) closePack();
  }
  if (waiting.size > 0) closePack();
  const ofPacked = index.length === 0
    ? undefined
    : markup`<noscript><p>${index.length} more sections need JavaScript.</p></noscript>
<script type="text/plain" id="packed-index">${packed(index)}</script>${packs}`;
  return markup`${plain}<div id="unpacked"></div><button id="more" hidden>Show more</button>${ofPacked}`;
}

function packed(value: unknown): Markup {
  return new Markup(gzipSync(JSON.stringify(value)).toString("base64"));
}
