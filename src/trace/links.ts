import { placeText, type Source } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import type { Dependency, Entity, Link, TraceGraph } from "./graph.ts";
import type { MarkdownBlock } from "./markdown.ts";
import { problem } from "./problems.ts";

/** Reads `id@revision`. Anything else is reported, and never skipped in silence. */
export function readLink(graph: TraceGraph, text: unknown, source: Source): Link | undefined {
  const [, id, revision] = typeof text === "string" && /^(\S+)@([1-9]\d{0,8})$/.exec(text) || [];
  if (id && graph.profile.identifier.test(id)) return { id, revision: Number(revision), source };
  graph.problems.push(
    problem("malformed_link", `${quote(`${text}`)} is not an identifier at a revision.`, source),
  );
}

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

export function declare(graph: TraceGraph, entity: Entity): void {
  const earlier = graph.entities.get(entity.id)?.source;
  if (!earlier) return void graph.entities.set(entity.id, entity);
  const message = `${entity.id} is also declared at ${placeText(earlier)}.`;
  graph.problems.push(problem("duplicate_identifier", message, entity.source, entity.id));
}

/** The first word of a heading or item, without emphasis, and the rest. */
export function splitLead({ text }: MarkdownBlock): [lead: string, rest: string] {
  const [, lead, rest] = /^(\S*)\s*(.*)$/s.exec(text)!;
  return [lead.replace(/^[`*]+|[`*:]+$/g, ""), rest];
}

/** Whether a word means to be a link, well-formed or not. Mail addresses and packages do not. */
export function looksLikeLink(graph: TraceGraph, word: string): boolean {
  const [id, revision] = word.split("@");
  return revision !== undefined && graph.profile.identifier.test(id) &&
    !/\.[a-z]{2,}$/i.test(revision);
}

/** The words of prose that mean to be links. One inside an array index does not. */
export function mentionsIn(graph: TraceGraph, text: string): string[] {
  if (!text.includes("@")) return [];
  return text.replace(/(?<=[\w)\]])\[[^\]\s]*\](?!\()/g, "").split(/[^\p{L}\p{N}_.@/-]+/u)
    .map((word) => word.replace(/\.+$/, "")).filter((word) => looksLikeLink(graph, word));
}
