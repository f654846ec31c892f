import { nameOf, type Requirement, type RequirementClause, type TraceGraph } from "./graph.ts";
import { addDependency, declare, looksLikeLink, mentionsIn, readLink, splitLead } from "./links.ts";
import { readBlocks } from "./markdown.ts";
import { problem } from "./problems.ts";

const EXPLICIT_ANCHOR = /<a (?:id|name)="([^"]+)">\s*<\/a>|\{#([\w-]+)\}/;

/** A requirement is a heading that starts with `id@revision`. Its obligations are list items that do. */
export function readRequirements(graph: TraceGraph, text: string, path: string): void {
  let anchor: string | undefined;
  let current: { requirement: Requirement; depth: number } | undefined;
  let last: { obligation: RequirementClause; depth: number } | undefined;
  for (const block of readBlocks(text, path)) {
    const { kind, depth, source } = block;
    const explicit = kind === "fence" ? null : EXPLICIT_ANCHOR.exec(block.text);
    if (explicit) {
      [anchor, block.text] = [
        explicit[1] ?? explicit[2],
        block.text.replace(EXPLICIT_ANCHOR, "").trim(),
      ];
    }
    if (block.isUnclosed) {
      graph.problems.push(
        problem(
          "malformed_link",
          "This code fence never ends, so it hides the rest of the document.",
          source,
        ),
      );
    }
    const [lead, rest] = splitLead(block);
    const polarity = /^[*_]*must( not)?[*_]*:[*_]*\s*/i.exec(rest);
    if (kind === "heading" || depth <= (last?.depth ?? 0) && kind !== "fence") last = undefined;
    if (kind === "heading" && depth <= (current?.depth ?? 0)) current = undefined;

    let owner: Requirement | RequirementClause | undefined = last?.obligation ??
      current?.requirement;
    let words = block.text;
    if (kind === "heading" && (looksLikeLink(graph, lead) || /@\d+$/.test(lead))) {
      const link = readLink(graph, lead, source);
      if (!link) continue;
      if (!anchor) {
        graph.problems.push(
          problem("missing_anchor", `${lead} is under no heading or anchor.`, source, link.id),
        );
      }
      declare(
        graph,
        owner = {
          ...link,
          kind: "requirement",
          title: words = rest,
          anchor: `${path}#${anchor ?? ""}`,
          text: "",
          obligations: [],
        },
      );
      current = { requirement: owner, depth };
    } else if (kind === "item" && (polarity || looksLikeLink(graph, lead))) {
      const link = readLink(graph, lead, source);
      if (!link) continue;
      if (!polarity) {
        graph.problems.push(
          problem(
            "malformed_link",
            `After ${lead}, write "must:" or "must not:".`,
            source,
            link.id,
          ),
        );
      }
      if (!current) {
        graph.problems.push(
          problem("missing_anchor", `${lead} is under no requirement.`, source, link.id),
        );
      }
      const forbids = Boolean(polarity?.[1]);
      declare(
        graph,
        owner = {
          ...link,
          kind: "obligation",
          forbids,
          text: "",
          requirement: current?.requirement.id ?? "",
        },
      );
      current?.requirement.obligations.push(owner);
      last = { obligation: owner, depth };
      words = `${forbids ? "must not" : "must"}: ${rest.slice(polarity?.[0].length)}`;
    } else if (kind === "heading" && !current && !explicit) {
      anchor = block.text.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
    }

    if (owner) owner.text = `${owner.text} ${words}`.trim();
    for (const mention of kind === "fence" ? [] : mentionsIn(graph, words)) {
      addDependency(
        graph,
        owner ? nameOf(owner) : path,
        mention,
        source,
        "requirement",
        "obligation",
      );
    }
  }
}
