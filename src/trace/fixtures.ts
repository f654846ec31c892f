import { dirname, join } from "node:path/posix";
import type { Source } from "../diagnostics/error.ts";
import { stepsCalledBy } from "./code_text.ts";
import type { Fixture, TraceGraph } from "./graph.ts";
import { declare, mentionsIn, readLink, splitLead } from "./links.ts";
import { type MarkdownBlock, readBlocks } from "./markdown.ts";
import { problem } from "./problems.ts";

export const SECTIONS = [
  "Setup",
  "Stimulus",
  "Required observations",
  "Forbidden effects",
  "Variations",
  "Limitations",
];
const FENCE = "ts specproof-test";

/** One scenario in prose, and at most one fence of instrumentation. */
export function readFixture(graph: TraceGraph, text: string, path: string): void {
  const [title, ...blocks] = readBlocks(text, path);
  const start = title?.source ?? { path, line: 1 };
  const refuse = (message: string, source: Source = start): unknown =>
    graph.problems.push(problem("malformed_fixture", message, source, path));
  if (title?.kind !== "heading" || title.depth !== 1) {
    return void refuse("A fixture starts with a heading such as `# FIX-NAME@1 Title`.");
  }
  const link = readLink(graph, splitLead(title)[0], start);
  if (!link) return;

  const fixture: Fixture = { ...link, kind: "fixture", oracles: new Map(), calls: [] };
  const seen = new Set<string>();
  let section = "";
  for (const block of blocks) {
    const { kind, depth, source } = block;
    if (kind === "heading" && (depth === 1 || depth === 2 && seen.has(block.text))) {
      refuse("A fixture owns one scenario, so no heading repeats.", source);
    }
    if (kind === "heading" && depth === 2) seen.add(section = block.text);
    if (
      kind === "item" && depth === 0 && /^(Required observations|Forbidden effects)$/.test(section)
    ) {
      const name = /^`?(\w+)`?:/.exec(block.text)?.[1];
      if (!name || fixture.oracles.has(name)) {
        refuse("Write each oracle once, as - `name`: what is seen.", source);
      } else fixture.oracles.set(name, section === "Forbidden effects");
    }
    if (kind !== "fence") refuseLinks(graph, block, fixture);
    else if (block.isUnclosed) refuse("This code fence never ends.", source);
    else if (!/specproof/i.test(block.info!) && section !== "Instrumentation") continue;
    else if (block.info !== FENCE || section !== "Instrumentation" || fixture.code !== undefined) {
      refuse(
        `A fixture has at most one fence of instrumentation. It is marked \`${FENCE}\`, under \`## Instrumentation\`.`,
        source,
      );
    } else readInstrumentation(graph, block, fixture);
  }
  const lacking = SECTIONS.filter((name) => !seen.has(name));
  if (lacking.length > 0) {
    refuse(`The fixture lacks ${lacking.map((name) => `## ${name}`).join(", ")}.`);
  } else if (fixture.oracles.size === 0) refuse("The fixture observes nothing.");
  declare(graph, fixture);
}

/** Claims are the only way from a fixture to an obligation. */
function refuseLinks(graph: TraceGraph, { text, source }: MarkdownBlock, fixture: Fixture): void {
  const documents = [...text.matchAll(/\]\(([^)#\s]+\.md)/g)].map(([, target]) =>
    join(dirname(source.path), target)
  )
    .filter((path) =>
      graph.profile.requirements.some((folder) => path.startsWith(`${folder}/`)) &&
      !path.startsWith(`${graph.profile.fixtures}/`)
    );
  const named = mentionsIn(graph, text).filter((word) =>
    /^(requirement|obligation)$/.test(graph.entities.get(word.split("@")[0])?.kind ?? "")
  );
  for (const target of [...documents, ...named]) {
    graph.problems.push(
      problem("fixture_links_requirement", `${fixture.id} links to ${target}.`, source, fixture.id),
    );
  }
}

function readInstrumentation(
  graph: TraceGraph,
  { text, source }: MarkdownBlock,
  fixture: Fixture,
): void {
  fixture.code = text;
  const calls = stepsCalledBy(text);
  if (!calls) {
    const message = `The instrumentation of ${fixture.id} is not valid TypeScript.`;
    graph.problems.push(problem("malformed_fixture", message, source, fixture.id));
    return;
  }
  fixture.calls = calls;
  const phases = fixture.calls.map((call) => call[0]).join("");
  if (!/^g+w[tf]*$/.test(phases)) {
    const message = `${fixture.id} calls ${fixture.calls.join(", ") || "no fixture method"}.`;
    graph.problems.push(problem("phase_order", message, source, fixture.id));
  }
  const expected = [...fixture.oracles].map(([name, forbids]) =>
    `${forbids ? "forbid" : "then"}_${name}`
  );
  const checks = fixture.calls.filter((call) => /^[tf]/.test(call));
  if (`${checks.toSorted()}` === `${expected.toSorted()}`) return;
  const message = `${fixture.id} checks ${
    checks.join(", ") || "nothing"
  }, and its prose asks for each of ${expected.join(", ")} once.`;
  graph.problems.push(problem("oracle_mismatch", message, source, fixture.id));
}
