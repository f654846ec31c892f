// A value that is a little different from the one that a call has.
import { literal } from "../../codegen/literal.ts";
import { type CallValue, type CodeValue, hasKind } from "../../contract/inferred/call_value.ts";
import { HUGE_NUMBER } from "../../contract/inferred/trait_tests.ts";
import { formOfPrimitive } from "../../contract/value_forms.ts";
import type { Random } from "../../covering/random.ts";
import { EDGE_NUMBERS } from "./edge_values.ts";
import { edgeTexts, editedText } from "./text_edits.ts";
import { oneTimeIn, pick } from "./trial.ts";

/** The texts and numbers that a target's module and its tests spell out. */
export interface Literals {
  texts: string[];
  numbers: number[];
}

/** A string or a number in a piece of code. */
const LITERAL_IN_CODE = /"(?:[^"\\]|\\["\\nrt])*"|(?<![\w."])\d+(?![\w."])/g;
/** A change inside a function, an index or a cast can leave the type without the compiler noticing. */
const UNCHECKED_CODE = /=>|[\w)\]"]\[|[\])]!| as /;
const SMALL_EDGE_NUMBERS = EDGE_NUMBERS.filter((edge) => edge < HUGE_NUMBER || Number.isNaN(edge));
const MOST_EVERYDAY_NUMBER = 70;

/** Returns undefined for a kind of value that has no small changes. */
export function editedValue(
  current: CallValue | undefined,
  { texts, numbers }: Literals,
  random: Random,
): CallValue | undefined {
  if (typeof current === "string") return editedText(current, texts, random);
  if (typeof current === "number") {
    const isNearLiteral = numbers.length > 0 && random.below(3) > 0;
    return isNearLiteral
      ? pick(numbers, random) + random.below(3) - 1
      : random.below(MOST_EVERYDAY_NUMBER);
  }
  if (hasKind(current, "code")) return editedCode(current, texts, random);
  // Such a number often lies between 2 ** 53 and 2 ** 64, where a conversion loses digits.
  if (hasKind(current, "bigint")) return formOfPrimitive(BigInt(random.below(2 ** 30)) ** 2n * 13n);
  if (hasKind(current, "template")) {
    const at = random.below(current.strings.length);
    return {
      ...current,
      strings: current.strings.with(at, editedText(current.strings[at], texts, random)),
    };
  }
  if (hasKind(current, "typed_array") && current.numbers.length > 0) {
    const changed = current.numbers.with(random.below(current.numbers.length), random.below(256));
    return { ...current, numbers: changed, offset: oneTimeIn(4, random) ? 2 : undefined };
  }
  return undefined;
}

/** Changes one literal in a piece of code. The compiler later says whether the result has its type. */
export function editedCode(code: CodeValue, texts: string[], random: Random): CodeValue {
  const literals = [...code.text.matchAll(LITERAL_IN_CODE)];
  if (literals.length === 0 || UNCHECKED_CODE.test(code.text)) return code;
  const { 0: old, index } = pick(literals, random);
  const text = old.startsWith('"') ? JSON.parse(old) : undefined;
  const edited = text === undefined
    ? pick(SMALL_EDGE_NUMBERS, random)
    : pick([pick(edgeTexts(text), random), editedText(text, texts, random)], random);
  const before = code.text.slice(0, index);
  // An invalid Date is tried as `new Date(NaN)`, which shows a reader where a NaN has come from.
  if (before.endsWith("Date(") && Number.isNaN(new Date(edited).getTime())) return code;
  return { ...code, text: before + literal(edited) + code.text.slice(index + old.length) };
}
