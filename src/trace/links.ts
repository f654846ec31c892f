import { placeText, type Source } from "../diagnostics/error.ts";
import { quote } from "../diagnostics/text.ts";
import type { Block } from "./markdown.ts";
import type { Edge, Entity, Link, Model } from "./model.ts";
import { problem } from "./problems.ts";

/** Reads `id@revision`. Anything else is reported, and never skipped in silence. */
export function readLink(model: Model, text: unknown, source: Source): Link | undefined {
  const [, id, revision] = typeof text === "string" && /^(\S+)@([1-9]\d{0,8})$/.exec(text) || [];
  if (id && model.profile.identifier.test(id)) return { id, revision: Number(revision), source };
  model.problems.push(
    problem("malformed_link", `${quote(`${text}`)} is not an identifier at a revision.`, source),
  );
}

export function addEdge(
  model: Model,
  from: string,
  text: unknown,
  source: Source,
  ...kinds: Edge["kinds"]
): Link | undefined {
  const to = readLink(model, text, source);
  if (to) model.edges.push({ from, to, kinds });
  return to;
}

export function declare(model: Model, entity: Entity): void {
  const earlier = model.entities.get(entity.id)?.source;
  if (!earlier) return void model.entities.set(entity.id, entity);
  const message = `${entity.id} is also declared at ${placeText(earlier)}.`;
  model.problems.push(problem("duplicate_identifier", message, entity.source, entity.id));
}

/** The first word of a heading or item, without emphasis, and the rest. */
export function splitLead({ text }: Block): [lead: string, rest: string] {
  const [, lead, rest] = /^(\S*)\s*(.*)$/s.exec(text)!;
  return [lead.replace(/^[`*]+|[`*:]+$/g, ""), rest];
}

/** Whether a word means to be a link, well-formed or not. Mail addresses and packages do not. */
export function looksLikeLink(model: Model, word: string): boolean {
  const [id, revision] = word.split("@");
  return revision !== undefined && model.profile.identifier.test(id) &&
    !/\.[a-z]{2,}$/i.test(revision);
}

/** The words of prose that mean to be links. One inside an array index does not. */
export function mentionsIn(model: Model, text: string): string[] {
  if (!text.includes("@")) return [];
  return text.replace(/(?<=[\w)\]])\[[^\]\s]*\](?!\()/g, "").split(/[^\p{L}\p{N}_.@/-]+/u)
    .map((word) => word.replace(/\.+$/, "")).filter((word) => looksLikeLink(model, word));
}
