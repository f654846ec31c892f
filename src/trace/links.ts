// Reads links of the form `id@revision`, and adds them and what they name to the graph.

import { placeText, type Source } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import type { Dependency, Entity, Link, TraceGraph } from "./graph.ts";
import { problem } from "./problems.ts";

/** A revision counts from 1 and has at most nine digits. The profile judges the identifier. */
const LINK = /^(?<id>\S+)@(?<revision>[1-9]\d{0,8})$/;

/** The marks of code and emphasis around a word, and a colon after it. */
const SURROUNDING_MARKS = /^[`*]+|[`*:]+$/g;

/** The ending of a host's name, such as `.com`. */
const DOMAIN_ENDING = /\.[a-z]{2,}$/i;

/** Brackets right after a name or a closing bracket, as in `a[i]`, but not those of `[text](url)`. */
const ARRAY_INDEX = /(?<=[\w)\]])\[[^\]\s]*\](?!\()/g;

/** Anything but letters, digits and the punctuation that a link, an address or a path may hold. */
const WORD_SEPARATOR = /[^\p{L}\p{N}_.@/-]+/u;

const FINAL_DOTS = /\.+$/;

/** Reads `id@revision`. For anything else, it reports a problem and returns undefined. */
export function readLink(graph: TraceGraph, text: unknown, source: Source): Link | undefined {
  const parts = typeof text === "string" ? LINK.exec(text)?.groups : undefined;
  if (parts && graph.profile.identifier.test(parts.id)) {
    return { id: parts.id, revision: Number(parts.revision), source };
  }
  const message = `${quote(String(text))} is not an identifier at a revision.`;
  graph.problems.push(problem("malformed_link", message, source));
  return undefined;
}

/** Reads a link, and adds it to the graph so that the gate checks that it names one of `kinds`. */
export function addDependency(
  graph: TraceGraph,
  from: string,
  text: unknown,
  source: Source,
  ...kinds: Dependency["kinds"]
): Link | undefined {
  const to = readLink(graph, text, source);
  if (to) graph.dependencies.push({ from, to, kinds });
  return to;
}

/** Adds an entity to the graph. If its identifier is taken, the earlier entity stays. */
export function declare(graph: TraceGraph, entity: Entity): void {
  const earlier = graph.entities.get(entity.id);
  if (earlier) {
    const message = `${entity.id} is also declared at ${placeText(earlier.source)}.`;
    graph.problems.push(problem("duplicate_identifier", message, entity.source, entity.id));
  } else {
    graph.entities.set(entity.id, entity);
  }
}

/** Splits the text of a heading or item. The first word loses the Markdown marks around it. */
export function splitFirstWord(text: string): { firstWord: string; rest: string } {
  const [markedWord] = text.split(/\s/, 1);
  return {
    firstWord: markedWord.replace(SURROUNDING_MARKS, ""),
    rest: text.slice(markedWord.length).trimStart(),
  };
}

/** Whether a word is meant as a link, well-formed or not. A mail address or a package is not. */
export function looksLikeLink(graph: TraceGraph, word: string): boolean {
  if (!word.includes("@")) return false;
  const [id, revision] = word.split("@");
  return graph.profile.identifier.test(id) && !DOMAIN_ENDING.test(revision);
}

/** The words of prose that are meant as links. A word inside an array index is not. */
export function mentionsIn(graph: TraceGraph, text: string): string[] {
  if (!text.includes("@")) return [];
  return text.replace(ARRAY_INDEX, "")
    .split(WORD_SEPARATOR)
    .map((word) => word.replace(FINAL_DOTS, ""))
    .filter((word) => looksLikeLink(graph, word));
}
