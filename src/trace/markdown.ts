// The blocks of a Markdown document that the engine reads. markdown-it finds them. Their text is
// taken from the source lines, marks included, because the lock stores that text.
// The browser build is one file, which loads in half the time.
import MarkdownIt, { type Token } from "npm:markdown-it@15/browser";
import type { Source } from "../diagnostics/error.ts";

export interface MarkdownBlock {
  /** An `item` is the first paragraph of a list item. Tables, quotes and the like are paragraphs. */
  kind: "heading" | "item" | "paragraph" | "fence";
  /** Verbatim for a fence. Otherwise its words, so that re-wrapping changes nothing. */
  text: string;
  /** A heading's level, or the indentation of any other block. */
  depth: number;
  /** What follows a fence's opening marks. */
  info?: string;
  isUnclosed?: boolean;
  source: Source;
}

// The syntax of these rules stays plain text. It is then part of a requirement's words, and can
// neither end a requirement nor hide a change to one.
const KEPT_AS_TEXT = ["blockquote", "code", "hr", "lheading", "reference"];
const parser = new MarkdownIt("commonmark", { maxNesting: 100 }).disable(KEPT_AS_TEXT);

/** Such as the no-break space that some keyboards type after `#`. It looks like a space, so it is one. */
const UNUSUAL_SPACE = /(?! )\p{Zs}/gu;
const LIST_MARKER = /^\s*(?:[-*+]|\d+[.)])\s+/;
const HEADING_MARKER = /^\s*#+\s*/;

export function readBlocks(text: string, path: string): MarkdownBlock[] {
  return blocksOfLines(text.split(/\r\n?|\n/), { path, line: 1 });
}

function blocksOfLines(lines: string[], start: Source): MarkdownBlock[] {
  const tokens: Token[] = [];
  parser.block.parse(lines.join("\n").replace(UNUSUAL_SPACE, " "), parser, {}, tokens);
  return tokens.flatMap((token, index): MarkdownBlock[] => {
    if (!token.map) return [];
    const [first, end] = token.map;
    const source = { path: start.path, line: start.line + first };
    const previous = tokens[index - 1];
    const startsItem = previous?.type === "list_item_open" && previous.map![0] === first;
    switch (token.type) {
      case "fence":
        return [fenceBlock(token, lines.slice(first, end), source)];
      case "html_block":
        if (startsItem) return [itemBlock(lines.slice(first, end), source)];
        return htmlBlocks(lines.slice(first, end), source);
      case "heading_open":
        if (startsItem) return [itemBlock([lines[first]], source)];
        return [headingBlock(token, lines[first], source)];
      case "paragraph_open":
        return [(startsItem ? itemBlock : paragraphBlock)(lines.slice(first, end), source)];
      default:
        return [];
    }
  });
}

function headingBlock({ markup }: Token, line: string, source: Source): MarkdownBlock {
  return {
    kind: "heading",
    text: wordsOf(line.replace(HEADING_MARKER, "")),
    depth: markup.length,
    source,
  };
}

function itemBlock(lines: string[], source: Source): MarkdownBlock {
  const text = wordsOf(lines.join("\n").replace(LIST_MARKER, ""));
  return { kind: "item", text, depth: indentationOf(lines[0]), source };
}

function paragraphBlock(lines: string[], source: Source): MarkdownBlock {
  return {
    kind: "paragraph",
    text: wordsOf(lines.join("\n")),
    depth: indentationOf(lines[0]),
    source,
  };
}

/** `lines` has the opening marks, the content, and the closing marks if there are any. */
function fenceBlock({ info, markup }: Token, lines: string[], source: Source): MarkdownBlock {
  const lastLine = lines.at(-1)!.trim();
  const isClosed = lines.length > 1 && lastLine.startsWith(markup) &&
    !lastLine.replaceAll(markup[0], "");
  const text = lines.slice(1, isClosed ? -1 : undefined).join("\n");
  return { kind: "fence", text, depth: 0, info: info.trim(), isUnclosed: !isClosed, source };
}

/** A comment is dropped. Other tags are text, and hide nothing that follows them without a blank line. */
function htmlBlocks(lines: string[], source: Source): MarkdownBlock[] {
  const isComment = (line: string): boolean => line.trimStart().startsWith("<!--");
  if (isComment(lines[0])) return [];
  const tagsEnd = lines.findIndex((line) => !line.trimStart().startsWith("<") || isComment(line));
  if (tagsEnd <= 0) return [paragraphBlock(lines, source)];
  return [
    paragraphBlock(lines.slice(0, tagsEnd), source),
    ...blocksOfLines(lines.slice(tagsEnd), { path: source.path, line: source.line + tagsEnd }),
  ];
}

function indentationOf(line: string): number {
  return line.length - line.trimStart().length;
}

function wordsOf(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}
