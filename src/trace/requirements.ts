// Reads a requirements document. A requirement is a heading that starts with `id@revision`, and its
// obligations are the list items below it that start the same way.

import type { Source } from "../diagnostics/error.ts";
import { nameOf, type Requirement, type RequirementClause, type TraceGraph } from "./graph.ts";
import {
  addDependency,
  declare,
  looksLikeLink,
  mentionsIn,
  readLink,
  splitFirstWord,
} from "./links.ts";
import { type MarkdownBlock, readBlocks } from "./markdown.ts";
import { problem } from "./problems.ts";

/** `<a id="name"></a>`, `<a name="name"></a>` or `{#name}`. */
const EXPLICIT_ANCHOR = /<a (?:id|name)="(?<inTag>[^"]+)">\s*<\/a>|\{#(?<inBraces>[\w-]+)\}/;

/** `must:` or `must not:` at the start of a text, with or without marks of emphasis. */
const POLARITY = /^[*_]*must(?<not> not)?[*_]*:[*_]*\s*/i;

const FINAL_REVISION = /@\d+$/;

/** What a heading's anchor leaves out: all but letters, digits, spaces, `_` and `-`. */
const PUNCTUATION = /[^\p{L}\p{N} _-]/gu;

export function readRequirements(graph: TraceGraph, text: string, path: string): void {
  const reader = new RequirementsReader(graph, path);
  for (const block of readBlocks(text, path)) reader.read(block);
}

/** An entity that later blocks still add their words to, and the depth of the block that began it. */
interface Open<Entity> {
  entity: Entity;
  depth: number;
}

/** Takes the blocks of one document in order. */
class RequirementsReader {
  readonly #graph: TraceGraph;
  readonly #path: string;
  /** The anchor that the next requirement is under. It is empty until the document has one. */
  #anchor = "";
  #requirement: Open<Requirement> | undefined;
  #obligation: Open<RequirementClause> | undefined;

  constructor(graph: TraceGraph, path: string) {
    this.#graph = graph;
    this.#path = path;
  }

  read(block: MarkdownBlock): void {
    if (block.kind === "fence") {
      this.#readFence(block);
      return;
    }
    const explicit = EXPLICIT_ANCHOR.exec(block.text)?.groups;
    if (explicit) this.#anchor = explicit.inTag ?? explicit.inBraces;
    const text = explicit ? block.text.replace(EXPLICIT_ANCHOR, "").trim() : block.text;
    this.#closeEntitiesBefore(block);

    const { firstWord, rest } = splitFirstWord(text);
    const startsWithLink = looksLikeLink(this.#graph, firstWord);
    // A revision or a polarity shows what was meant, so that a bad identifier is reported too.
    if (block.kind === "heading" && (startsWithLink || FINAL_REVISION.test(firstWord))) {
      this.#openRequirement(firstWord, rest, block);
    } else if (block.kind === "item" && (startsWithLink || POLARITY.test(rest))) {
      this.#openObligation(firstWord, rest, block);
    } else {
      const isTopicHeading = block.kind === "heading" && !this.#requirement;
      if (isTopicHeading && !explicit) this.#anchor = anchorOfHeading(text);
      this.#addProse(text, block.source);
    }
  }

  /** The innermost open entity, which the words of the current block belong to. */
  get #owner(): Requirement | RequirementClause | undefined {
    return this.#obligation?.entity ?? this.#requirement?.entity;
  }

  /** Code is part of its owner's words, but it holds no links and ends no entity. */
  #readFence({ text, isUnclosed, source }: MarkdownBlock): void {
    if (isUnclosed) {
      const message = "This code fence never ends, so it hides the rest of the document.";
      this.#graph.problems.push(problem("malformed_link", message, source));
    }
    this.#addWords(text);
  }

  /**
   * An obligation ends at any heading, or at a block that is not indented below its item. A
   * requirement ends at a heading that is not a subheading of its own.
   */
  #closeEntitiesBefore({ kind, depth }: MarkdownBlock): void {
    const isHeading = kind === "heading";
    if (this.#obligation && (isHeading || depth <= this.#obligation.depth)) {
      this.#obligation = undefined;
    }
    if (this.#requirement && isHeading && depth <= this.#requirement.depth) {
      this.#requirement = undefined;
    }
  }

  #openRequirement(name: string, title: string, { depth, source }: MarkdownBlock): void {
    const graph = this.#graph;
    const link = readLink(graph, name, source);
    if (!link) return;
    if (!this.#anchor) {
      const message = `${name} is under no heading or anchor.`;
      graph.problems.push(problem("missing_anchor", message, source, link.id));
    }
    const requirement: Requirement = {
      ...link,
      kind: "requirement",
      title,
      anchor: `${this.#path}#${this.#anchor}`,
      text: "",
      obligations: [],
    };
    declare(graph, requirement);
    this.#requirement = { entity: requirement, depth };
    this.#addProse(title, source);
  }

  #openObligation(name: string, statement: string, { depth, source }: MarkdownBlock): void {
    const graph = this.#graph;
    const link = readLink(graph, name, source);
    if (!link) return;
    const polarity = POLARITY.exec(statement)?.groups;
    if (!polarity) {
      const message = `After ${name}, write "must:" or "must not:".`;
      graph.problems.push(problem("malformed_link", message, source, link.id));
    }
    const requirement = this.#requirement?.entity;
    if (!requirement) {
      const message = `${name} is under no requirement.`;
      graph.problems.push(problem("missing_anchor", message, source, link.id));
    }
    const obligation: RequirementClause = {
      ...link,
      kind: "obligation",
      forbids: polarity?.not !== undefined,
      text: "",
      requirement: requirement?.id ?? "",
    };
    declare(graph, obligation);
    requirement?.obligations.push(obligation);
    this.#obligation = { entity: obligation, depth };

    // The polarity is always spelled one way, so that its case and emphasis are no change of words.
    const verb = obligation.forbids ? "must not" : "must";
    this.#addProse(`${verb}: ${statement.replace(POLARITY, "")}`, source);
  }

  /** Adds words to their owner, and the links among them to the graph. */
  #addProse(words: string, source: Source): void {
    this.#addWords(words);
    for (const mention of mentionsIn(this.#graph, words)) {
      const from = this.#owner ? nameOf(this.#owner) : this.#path;
      addDependency(this.#graph, from, mention, source, "requirement", "obligation");
    }
  }

  #addWords(words: string): void {
    const owner = this.#owner;
    if (owner) owner.text = `${owner.text} ${words}`.trim();
  }
}

function anchorOfHeading(text: string): string {
  return text.toLowerCase().replace(PUNCTUATION, "").replaceAll(" ", "-");
}
