// The texts that the code looks for, and the characters that upset what it does with a text.
import type { Trait } from "../../../../contract/inferred/distinctions.ts";
import { quote } from "../../../../diagnostics/text.ts";
import type { Constant } from "../flow/constants.ts";
import type { PlainOperation, Relation, Use } from "../flow/flows.ts";
import {
  asCompared,
  constantText,
  edge,
  exactly,
  type InputFacts,
  type Proposal,
  proposalAt,
} from "./input_facts.ts";
import { traitsOfPattern } from "./patterns.ts";

const ANY_OF_TEXT: Relation[] = ["same", "altered", "piece"];
const QUOTE: Trait = { kind: "contains", text: '"' };
const BACKSLASH: Trait = { kind: "contains", text: "\\" };
const EMPTY: Trait = { kind: "size", of: "string", size: 0 };
const MOST_SOUGHT = 10;
const MOST_PATTERNS = 3;
const VERBS: Record<string, string> = {
  starts: "tests whether it starts with",
  ends: "tests whether it ends with",
  contains: "looks in it for",
  matches: "matches it against",
  replaces: "replaces",
  splits: "splits it at",
};

export function textProposals(input: InputFacts): Proposal[] {
  if (!input.mayBe("string")) return [];
  return [...soughtTexts(input), ...patterns(input), ...characters(input), ...keys(input)];
}

/** True when the code takes the text apart, so that most of what it tells apart is beyond a plan. */
export function isFreeText(input: InputFacts): boolean {
  const takesApart = input.usesOf(ANY_OF_TEXT, "splits", "is_parsed", "matches").length > 0;
  return input.has("string") && (takesApart || scanOf(input) !== undefined);
}

function soughtTexts(input: InputFacts): Proposal[] {
  const inWhole = input.usesOf(["same", "altered"], "starts", "ends", "contains").flatMap((use) => {
    const { kind, constant } = use.operation;
    const text = constant.value;
    if (typeof text !== "string" || text === "") return [];
    return [
      proposalAt(use, `${VERBS[kind]} ${constantText(constant)}`, "compared")(
        asCompared({ kind, text } as Trait, use),
      ),
    ];
  });
  // An option is mostly joined to the main text, so what is sought in the pieces is not its own.
  const isOption = input.isOptional && !input.place.isParameter;
  const inPieces = input.usesOf(["piece"], "equals", "starts", "ends", "contains").flatMap(
    (use) => {
      const { constant } = use.operation;
      const text = pieceText(constant);
      // Nearly every text has a given letter or digit somewhere.
      if (!text || !input.has("string") || isOption || /^[a-z\d]$/i.test(text)) return [];
      const isBareCode = typeof constant.value === "number" && constant.name === undefined;
      const shown = isBareCode ? `the code of ${quote(text)}` : constantText(constant);
      const trait = asCompared({ kind: "contains", text }, use);
      return [proposalAt(use, `compares a piece of it with ${shown}`, "pattern")(trait)];
    },
  );
  return [...inWhole, ...inPieces].slice(0, MOST_SOUGHT);
}

/** A piece that is compared with a number is the code of a character. Smaller numbers are counts. */
function pieceText({ value }: Constant): string | undefined {
  if (typeof value === "string") return value;
  const isCode = typeof value === "number" && Number.isInteger(value) && value >= 9 &&
    value <= 0xffff;
  const character = isCode ? String.fromCharCode(value) : undefined;
  return character?.isWellFormed() ? character : undefined;
}

function patterns(input: InputFacts): Proposal[] {
  const uses = [
    ...input.usesOf(["same"], "matches"),
    ...input.usesOf(["same", "altered"], "replaces", "splits"),
  ];
  return uses.slice(0, MOST_PATTERNS).flatMap((use) => {
    const { kind, constant } = use.operation;
    const { value } = constant;
    const propose = proposalAt(use, `${VERBS[kind]} ${constantText(constant)}`, "pattern");
    if (typeof value === "string") {
      return value === "" ? [] : [propose({ kind: "contains", text: value })];
    }
    if (!(value instanceof RegExp)) return [];
    return traitsOfPattern(value).filter((trait) => kind === "matches" || trait.kind === "match")
      .map(propose);
  });
}

/** The first use that shows the code going through the text character by character. */
function scanOf(input: InputFacts): Use | undefined {
  const [indexed] = input.usesOf(ANY_OF_TEXT, "is_indexed", "is_iterated");
  return input.usesOf(["piece"], "equals").length >= 3 ? indexed : undefined;
}

function characters(input: InputFacts): Proposal[] {
  const proposals: Proposal[] = [];
  const add = (use: Use | undefined, does: string, ...traits: Trait[]): void => {
    if (use) proposals.push(...traits.map(proposalAt(use, does, "edge")));
  };
  const first = (...kinds: PlainOperation[]): Use | undefined =>
    input.usesOf(["same", "altered"], ...kinds)[0];
  const mentioning = (kind: "splits" | "replaces", marks: RegExp): Use | undefined =>
    input.usesOf(ANY_OF_TEXT, kind).find(({ operation }) =>
      marks.test(String(operation.constant.value))
    );

  // Arrays are indexed and sliced too, so what may be either is text only where the code says so.
  const isText = (input.has("string") && !input.has("array")) ||
    input.usesOf(["same"], "tests_type").some(({ operation }) => operation.name === "string");
  if (isText) {
    add(first("is_indexed"), "indexes it by code unit", edge("astral"));
    add(first("is_sliced"), "slices it by code unit", edge("astral"));
    add(first("is_measured"), "measures it in code units", edge("astral"));
    add(mentioning("splits", /^$/), "splits it into code units", edge("astral"));
  }
  add(
    mentioning("splits", /\n|\\n/),
    "splits it into lines",
    edge("blank_line"),
    edge("final_blank_line"),
    edge("bom"),
    EMPTY,
  );
  add(mentioning("splits", /[,;=]/), "splits it, even inside quotes", QUOTE, EMPTY);
  add(mentioning("replaces", /["']|^\\$|\\\\/), "escapes it", QUOTE, BACKSLASH);
  add(first("is_quoted"), "puts it between quotes", QUOTE, BACKSLASH);
  add(first("becomes_pattern"), "makes a pattern of it", BACKSLASH);
  add(first("is_parsed"), "parses it", edge("bom"), EMPTY);
  if (input.has("string")) {
    const scan = scanOf(input);
    const sought = input.usesOf(["piece"], "equals").map(({ operation }) =>
      pieceText(operation.constant)
    );
    if (sought.includes("\n")) add(scan, "parses it", edge("bom"), edge("blank_line"));
    const quoteTest = input.usesOf(["piece"], "equals", "starts", "ends")
      .find(({ operation }) => pieceText(operation.constant) === '"');
    add(quoteTest, "looks for quotes in it", edge("lone_quote"), BACKSLASH);
    if (!input.has("array")) add(first("is_indexed", "is_iterated"), "reads its characters", EMPTY);
  }
  return proposals;
}

function keys(input: InputFacts): Proposal[] {
  if (!input.has("string")) return [];
  const [whole] = [
    ...input.usesOf(["same", "altered"], "writes_key"),
    ...input.place.isParameter ? input.usesOf(["same", "altered"], "reads_key") : [],
  ];
  if (whole) return [proposalAt(whole, "uses it as a key", "hazard")(exactly("__proto__"))];
  const [piece] = input.usesOf(["piece"], "writes_key");
  const trait: Trait = { kind: "contains", text: "__proto__" };
  return piece ? [proposalAt(piece, "uses a piece of it as a key", "hazard")(trait)] : [];
}
