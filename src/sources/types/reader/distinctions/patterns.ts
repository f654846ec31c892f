// Makes a match and near misses of a regular expression.
import { type AST, RegExpParser } from "npm:@eslint-community/regexpp@4";
import type { Trait } from "../../../../contract/inferred/distinctions.ts";

/** The characters that examples are made of, the most ordinary first. */
const ALPHABET = [
  ..."a1bcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ023456789",
  ..." -_.,:;/!?#$%&'\"()*+<=>@[\\]^`{|}~\n\r\t\x00\x1b\x7fé",
];
const MOST_NEAR_MISSES = 2;
/** Each unbounded repeat can multiply the time of a failing match by the length of the text. */
const MOST_UNBOUNDED_REPEATS = 4;
const LONGEST_EXAMPLE = 80;

/** A term that stands for a choice of characters. */
interface BreakableTerm {
  index: number;
  atom: AST.Element;
  /** A character just outside the choice. */
  stray: string;
  choiceCount: number;
}

/**
 * A match, and near misses if the pattern is anchored at its start. There are none for a pattern that
 * could backtrack for long, since the recorder runs it on values that the code might never give it.
 */
export function traitsOfPattern(given: RegExp): Trait[] {
  const flags = given.flags.replace(/[gyd]/g, "");
  const { source } = given;
  const pattern = new RegExpParser().parsePattern(source, 0, source.length, {
    unicode: flags.includes("u"),
    unicodeSets: flags.includes("v"),
  });
  if (mayBacktrack(pattern)) return [];
  const expression = new RegExp(source, flags);
  const terms = termsOf(pattern.alternatives[0]);
  const pieces = terms.map((term) => exampleOf(term, flags));
  const example = pieces.join("");
  if (example === "" || example.length > LONGEST_EXAMPLE || !expression.test(example)) return [];

  const match: Trait = { kind: "match", pattern: source, flags, example };
  const isAnchored = terms[0].raw === "^" && !/\\[1-9k]/.test(source);
  if (!isAnchored) return [match];
  const misses = breakableTerms(terms, flags).flatMap(({ index, atom, stray }): Trait[] => {
    const broken = pieces.with(index, stray + pieces[index].slice(1)).join("");
    const around = terms[index] === atom ? "" : `(?:${atom.raw})*`;
    const near = terms.map((term) => term.raw).with(index, `${around}[\\s\\S]${around}`).join("");
    const isNear = !expression.test(broken) && new RegExp(near, flags).test(broken);
    return isNear ? [{ kind: "miss", pattern: source, flags, near, example: broken }] : [];
  });
  return [match, ...misses.slice(0, MOST_NEAR_MISSES)];
}

/** The terms in order. A group gives way to the terms of its first alternative. */
function termsOf({ elements }: AST.Alternative): AST.Element[] {
  return elements.flatMap((element) => {
    const isGroup = element.type === "Group" || element.type === "CapturingGroup";
    return isGroup ? termsOf(element.alternatives[0]) : [element];
  });
}

function exampleOf(node: AST.Element, flags: string): string {
  switch (node.type) {
    case "Character":
      return String.fromCodePoint(node.value);
    case "Quantifier": {
      const isRun = node.max > 1 && isSingleCharacter(node.element);
      const count = Math.min(Math.max(node.min, isRun ? 1 : 0), LONGEST_EXAMPLE + 1);
      return exampleOf(node.element, flags).repeat(count);
    }
    case "Group":
    case "CapturingGroup":
      return node.alternatives[0].elements.map((element) => exampleOf(element, flags)).join("");
    default:
      return isSingleCharacter(node) ? membersOfClass(node, flags)[0] ?? "" : "";
  }
}

function isSingleCharacter({ type }: AST.Element): boolean {
  return ["Character", "CharacterClass", "CharacterSet", "ExpressionCharacterClass"].includes(type);
}

function membersOfClass({ raw }: AST.Node, flags: string): string[] {
  const expression = new RegExp(`^(?:${raw})$`, flags);
  return ALPHABET.filter((character) => expression.test(character));
}

/** The narrowest choices come first. A fixed character is broken only where there is no choice. */
function breakableTerms(terms: AST.Element[], flags: string): BreakableTerm[] {
  const byAtom = new Map<string, BreakableTerm>();
  for (const [index, term] of terms.entries()) {
    const atom = term.type === "Quantifier" ? term.element : term;
    if (!isSingleCharacter(atom) || byAtom.has(atom.raw)) continue;
    const members = membersOfClass(atom, flags);
    const neighbours = members.map((member) => String.fromCharCode(member.charCodeAt(0) + 1));
    const stray = [...neighbours, ...ALPHABET]
      .find((other) => ALPHABET.includes(other) && !members.includes(other));
    const choiceCount = atom.type === "Character" ? 1 : members.length;
    if (stray) byAtom.set(atom.raw, { index, atom, stray, choiceCount });
  }
  const all = [...byAtom.values()];
  const choices = all.filter(({ choiceCount }) => choiceCount > 1)
    .sort((a, b) => a.choiceCount - b.choiceCount);
  return choices.length > 0 ? choices : all.slice(-1);
}

function mayBacktrack(pattern: AST.Pattern): boolean {
  const repeats = nodesIn(pattern).filter((node) => node.type === "Quantifier").filter(({ max }) =>
    max > 1
  );
  const hasChoiceInside = ({ element }: AST.Quantifier): boolean =>
    nodesIn(element).some((node) =>
      (node.type === "Quantifier" && node.min !== node.max) ||
      ("alternatives" in node && node.alternatives.length > 1)
    );
  const unbounded = repeats.filter(({ max }) => max === Infinity);
  return unbounded.length > MOST_UNBOUNDED_REPEATS || repeats.some(hasChoiceInside);
}

function nodesIn(node: AST.Node): AST.Node[] {
  if (node.type === "Quantifier") return [node, ...nodesIn(node.element)];
  if (node.type === "Alternative") return [node, ...node.elements.flatMap(nodesIn)];
  return "alternatives" in node ? [node, ...node.alternatives.flatMap(nodesIn)] : [node];
}
