// The little of Markdown that the engine reads: headings, list items, paragraphs and fences.
import type { Source } from "../diagnostics/error.ts";

export interface MarkdownBlock {
  kind: "heading" | "item" | "paragraph" | "fence";
  /** Verbatim for a fence. Otherwise its words, so that re-wrapping changes nothing. */
  text: string;
  /** A heading's level, or an item's indentation. */
  depth: number;
  /** What follows a fence's opening marks. */
  info?: string;
  isUnclosed?: boolean;
  source: Source;
}

export function readBlocks(text: string, path: string): MarkdownBlock[] {
  const blocks: MarkdownBlock[] = [];
  const lines = text.split(/\r\n?|\n/);
  let open: MarkdownBlock | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    const source = { path, line: index + 1 };
    const fence = /^\s*(`{3,}(?=[^`]*$)|~{3,})(.*)/.exec(line);
    const start = fence ? null : /^ {0,3}(#{1,6})\s+(.*)|^(\s*)(?:[-*+]|1[.)])\s+(.*)/.exec(line) ??
      // As in Markdown, only a list can go on with a number other than 1. A wrapped line cannot start one.
      (open?.kind === "paragraph" ? null : /^()()(\s*)\d+[.)]\s+(.*)/.exec(line));
    if (fence) {
      const body: string[] = [];
      const closes = (text: string): boolean =>
        text.startsWith(fence[1]) && !text.replaceAll(fence[1][0], "");
      while (++index < lines.length && !closes(lines[index].trim())) body.push(lines[index]);
      blocks.push({
        kind: "fence",
        text: body.join("\n"),
        depth: 0,
        info: fence[2].trim(),
        isUnclosed: index === lines.length,
        source,
      });
      open = undefined;
    } else if (/^\s*<!--/.test(line)) {
      while (index < lines.length - 1 && !lines[index].includes("-->")) index++;
    } else if (start?.[1]) {
      blocks.push({ kind: "heading", text: words(start[2]), depth: start[1].length, source });
      open = undefined;
    } else if (start) {
      blocks.push(open = { kind: "item", text: words(start[4]), depth: start[3].length, source });
    } else if (!line.trim()) open = undefined;
    else if (open) open.text += ` ${words(line)}`;
    else {
      blocks.push(
        open = { kind: "paragraph", text: words(line), depth: line.search(/\S/), source },
      );
    }
  }
  return blocks;
}

const words = (text: string): string => text.trim().replace(/\s+/g, " ");

/** The words that differ, as `[-old-]{+new+}`, with a little around them. */
export function changedWords(before: string, after: string): string {
  const [old, now] = [before.split(" "), after.split(" ")];
  let [head, tail] = [0, 0];
  const shorter = Math.min(old.length, now.length);
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const middle = (list: string[]): string => list.slice(head, list.length - tail).join(" ");
  const change = (middle(old) && `[-${middle(old)}-]`) + (middle(now) && `{+${middle(now)}+}`);
  return [
    ...now.slice(Math.max(0, head - 3), head),
    change,
    ...now.slice(now.length - tail).slice(0, 3),
  ].join(" ");
}
