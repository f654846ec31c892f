// Reads a fixture, which is one scenario in prose with at most one fence of instrumentation.

import { dirname, join } from "node:path/posix";
import type { Source } from "../diagnostics/error.ts";
import { stepsCalledBy } from "./code_text.ts";
import {
  type Fixture,
  type OracleKind,
  oracleMethods,
  type TraceGraph,
  withoutRevision,
} from "./graph.ts";
import { declare, mentionsIn, readLink, splitFirstWord } from "./links.ts";
import { type MarkdownBlock, readBlocks } from "./markdown.ts";
import { problem } from "./problems.ts";

const REQUIRED_SECTIONS = [
  "Setup",
  "Stimulus",
  "Required observations",
  "Forbidden effects",
  "Variations",
  "Limitations",
];

/** The sections whose list items are oracles. */
const ORACLE_SECTIONS = new Map<string, OracleKind>([
  ["Required observations", "required observation"],
  ["Forbidden effects", "forbidden effect"],
]);

const TITLE_LEVEL = 1;
const SECTION_LEVEL = 2;
const INSTRUMENTATION_INFO = "ts specproof-test";

/** The start of an oracle's item: a name, perhaps in backticks, and then a colon. */
const ORACLE_NAME = /^`?(\w+)`?:/;

/** The path in `[text](path#anchor)`, in `[label]: path` or in `href="path"`, with or without angle brackets. */
const LINKED_PATH = /(?:\]\(\s*|\]:\s*|href\s*=\s*["']?)(?:<([^>#?]+)|([^)#?\s"'>]+))/g;

/** The phases of the calls, joined by spaces: some setup, one stimulus, and then the oracles. */
const PHASE_ORDER = /^(given )+when( then| forbid)*$/;

export function readFixture(graph: TraceGraph, text: string, path: string): void {
  const [title, ...blocks] = readBlocks(text, path);
  if (title?.kind !== "heading" || title.depth !== TITLE_LEVEL) {
    const message = "A fixture starts with a heading such as `# FIX-NAME@1 Title`.";
    reportMalformed(graph, message, title?.source ?? { path, line: 1 });
    return;
  }
  const link = readLink(graph, splitFirstWord(title.text).firstWord, title.source);
  if (!link) return;

  const fixture: Fixture = { ...link, kind: "fixture", oracles: new Map(), calls: [] };
  const sections = readSections(graph, fixture, blocks);
  const lacking = REQUIRED_SECTIONS.filter((name) => !sections.has(name));
  if (lacking.length > 0) {
    const headings = lacking.map((name) => `## ${name}`).join(", ");
    reportMalformed(graph, `The fixture lacks ${headings}.`, title.source);
  } else if (fixture.oracles.size === 0) {
    reportMalformed(graph, "The fixture observes nothing.", title.source);
  }
  declare(graph, fixture);
}

function reportMalformed(graph: TraceGraph, message: string, source: Source): void {
  graph.problems.push(problem("malformed_fixture", message, source, source.path));
}

/** Reads the blocks below the title into `fixture`, and returns the names of their sections. */
function readSections(graph: TraceGraph, fixture: Fixture, blocks: MarkdownBlock[]): Set<string> {
  const sections = new Set<string>();
  let section = "";
  for (const block of blocks) {
    const { kind, depth, text, source } = block;
    const isTitle = kind === "heading" && depth === TITLE_LEVEL;
    const startsSection = kind === "heading" && depth === SECTION_LEVEL;
    if (isTitle || (startsSection && sections.has(text))) {
      reportMalformed(graph, "A fixture owns one scenario, so no heading repeats.", source);
    }
    if (startsSection) {
      section = text;
      sections.add(section);
    }

    const oracleKind = ORACLE_SECTIONS.get(section);
    const isOuterItem = kind === "item" && depth === 0;
    if (oracleKind && isOuterItem) readOracle(graph, fixture, block, oracleKind);

    if (kind === "fence") readFence(graph, fixture, block, section);
    else reportLinksToRequirements(graph, fixture, block);
  }
  return sections;
}

function readOracle(
  graph: TraceGraph,
  fixture: Fixture,
  { text, source }: MarkdownBlock,
  kind: OracleKind,
): void {
  const name = ORACLE_NAME.exec(text)?.[1];
  if (name && !fixture.oracles.has(name)) fixture.oracles.set(name, kind);
  else reportMalformed(graph, "Write each oracle once, as - `name`: what is seen.", source);
}

/** A fixture may not name a requirement, since only a test's claims may connect the two. */
function reportLinksToRequirements(
  graph: TraceGraph,
  fixture: Fixture,
  { text, source }: MarkdownBlock,
): void {
  const mayHaveLink = text.includes("]") || text.includes("href");
  const documents = (mayHaveLink ? [...text.matchAll(LINKED_PATH)] : [])
    .map(([, bracketed, bare]) => (bracketed ?? bare).replaceAll("%20", " "))
    .map((path) => path.startsWith("/") ? path.slice(1) : join(dirname(source.path), path))
    .filter((path) => isRequirementsDocument(graph, path));
  const names = mentionsIn(graph, text).filter((name) => {
    const kind = graph.entities.get(withoutRevision(name))?.kind;
    return kind === "requirement" || kind === "obligation";
  });
  for (const target of [...documents, ...names]) {
    const message = `${fixture.id} links to ${target}.`;
    graph.problems.push(problem("fixture_links_requirement", message, source, fixture.id));
  }
}

/** The folder of fixtures may lie inside a folder of requirements. */
function isRequirementsDocument({ profile }: TraceGraph, path: string): boolean {
  const isIn = (folder: string): boolean => `${path}/`.startsWith(`${folder}/`);
  const isDocumentOrFolder = /(\.md|(^|\/)[^./]*)$/i.test(path);
  return isDocumentOrFolder && profile.requirements.some(isIn) && !isIn(profile.fixtures);
}

function readFence(
  graph: TraceGraph,
  fixture: Fixture,
  fence: MarkdownBlock,
  section: string,
): void {
  const { info = "", isUnclosed, source } = fence;
  if (isUnclosed) {
    reportMalformed(graph, "This code fence never ends.", source);
    return;
  }
  const isInSection = section === "Instrumentation";
  // Any other fence is an example in the prose.
  const isMeantAsInstrumentation = isInSection || /specproof/i.test(info);
  if (!isMeantAsInstrumentation) return;

  if (isInSection && info === INSTRUMENTATION_INFO && fixture.instrumentation === undefined) {
    readInstrumentation(graph, fixture, fence);
  } else {
    const message = "A fixture has at most one fence of instrumentation. " +
      `It is marked \`${INSTRUMENTATION_INFO}\`, under \`## Instrumentation\`.`;
    reportMalformed(graph, message, source);
  }
}

function readInstrumentation(
  graph: TraceGraph,
  fixture: Fixture,
  { text, source }: MarkdownBlock,
): void {
  fixture.instrumentation = text;
  const calls = stepsCalledBy(text);
  if (!calls) {
    const message = `The instrumentation of ${fixture.id} is not valid TypeScript.`;
    graph.problems.push(problem("malformed_fixture", message, source, fixture.id));
    return;
  }
  fixture.calls = calls;
  checkPhaseOrder(graph, fixture, source);
  checkOracleCalls(graph, fixture, source);
}

function checkPhaseOrder(graph: TraceGraph, { id, calls }: Fixture, source: Source): void {
  if (PHASE_ORDER.test(calls.map(phaseOf).join(" "))) return;
  const called = calls.join(", ") || "no fixture method";
  graph.problems.push(problem("phase_order", `${id} calls ${called}.`, source, id));
}

/** The instrumentation must check each oracle of the prose once, in any order. */
function checkOracleCalls(graph: TraceGraph, fixture: Fixture, source: Source): void {
  const expected = oracleMethods(fixture);
  const actual = fixture.calls.filter((call) => ["then", "forbid"].includes(phaseOf(call)));
  if (JSON.stringify(actual.toSorted()) === JSON.stringify(expected.toSorted())) return;
  const checked = actual.join(", ") || "nothing";
  const message = `${fixture.id} checks ${checked}, ` +
    `and its prose asks for each of ${expected.join(", ")} once.`;
  graph.problems.push(problem("oracle_mismatch", message, source, fixture.id));
}

/** The first word of a method's name: `given`, `when`, `then` or `forbid`. */
function phaseOf(method: string): string {
  return method.slice(0, method.indexOf("_"));
}
