// A union's marks, levels and cells are those of its members, one member after another.
import { type Fields, type Place, readFields, readList, reject } from "../../diagnostics/fields.ts";
import { buildSample, type Sample } from "../sample.ts";
import { showValue } from "../value.ts";
import { type Cell, COMMON_KEYS, type Domain, type Flaw, type Level, OUTSIDE } from "./domain.ts";

type DomainReader = (form: unknown, place: Place) => Domain;

const KEYS_REFUSED_IN_MEMBERS = ["default", "when", "outside"];

/**
 * A value belongs to the first member that takes it, so the narrower kinds go first. That lets a
 * listed value be singled out of a range, and a function or an array out of "any object".
 */
const PRECEDENCE = { listed: 0, other: 1, anyFunction: 2, anyObject: 3 };

/** The check for overlaps builds samples, and skips those of this size or more. */
const TOO_LARGE_TO_BUILD = 1000;

/** Several domains as one. `readMember` is a parameter because importing it would form a cycle. */
export function unionDomain(form: unknown, place: Place, readMember: DomainReader): Domain {
  const members = readMembers(form, place, readMember);
  const hasLevels = members.every((member) => levelsOf(member) !== undefined);
  const cells = joinCells(members, hasLevels);
  const classify = unionClassifier(members);
  return {
    identity: ["union", members.map((member) => JSON.stringify(member.identity)).sort()],
    finite: members.every((member) => member.finite),
    flaws: [...members.flatMap((member) => member.flaws), ...overlapFlaws(cells, classify)],
    marks: members.flatMap((member) => member.marks),
    levels: hasLevels ? members.flatMap((member) => levelsOf(member)!) : undefined,
    cells,
    readsObjects: members.some((member) => member.readsObjects),
    holdsText: members.some((member) => member.holdsText),
    classify,
  };
}

/** The members, in the order in which they are offered a value. */
function readMembers(form: unknown, place: Place, readMember: DomainReader): Domain[] {
  const fields = readFields(form, [...COMMON_KEYS, "members"], place);
  const forms = readList(fields.members, "members", place);
  for (const key of KEYS_REFUSED_IN_MEMBERS) {
    if (forms.some((member) => (member as Fields)?.[key] !== undefined)) {
      const remedy = "Put default and when on the union itself.";
      reject(place, "invalid_contract", `a member of a union cannot have ${key}.`, remedy);
    }
  }
  const members = forms.map((member) => readMember(member, place));
  if (members.length === 0) reject(place, "invalid_contract", "a union needs a member.");
  if (members.some((member) => member.isRelation)) {
    reject(place, "invalid_contract", "a relation cannot be in a union.");
  }
  return members.sort((a, b) => precedenceOf(a) - precedenceOf(b));
}

function precedenceOf(member: Domain): number {
  if (member.finite) return PRECEDENCE.listed;
  const sample = member.cells.at(0)?.sample;
  if (sample?.kind !== "present") return PRECEDENCE.other;
  return sample.of === "function" ? PRECEDENCE.anyFunction : PRECEDENCE.anyObject;
}

/** The levels that a member adds to the union. A range without partitions adds one. */
function levelsOf({ levels, undivided }: Domain): Level[] | undefined {
  if (levels) return levels;
  return undivided ? [{ value: undivided, partitions: [] }] : undefined;
}

/** The cells of all members, renumbered to point into the union's marks and levels. */
function joinCells(members: Domain[], hasLevels: boolean): Cell[] {
  const cells: Cell[] = [];
  let firstMark = 0;
  let firstLevel = 0;
  for (const member of members) {
    for (const cell of member.cells) {
      cells.push({
        ...cell,
        marks: cell.marks.map((mark) => firstMark + mark),
        level: hasLevels ? firstLevel + cell.level : 0,
      });
    }
    firstMark += member.marks.length;
    firstLevel += levelsOf(member)?.length ?? 0;
  }
  return cells;
}

function unionClassifier(members: Domain[]): Domain["classify"] {
  const classifiers = members.map((member) => member.classify);
  const firstCells: number[] = [];
  let cellCount = 0;
  for (const member of members) {
    firstCells.push(cellCount);
    cellCount += member.cells.length;
  }
  return (value) => {
    // A plain loop is quick, and calls no array method that a test could have stubbed.
    for (let index = 0; index < classifiers.length; index++) {
      const cell = classifiers[index](value);
      if (cell >= 0) return firstCells[index] + cell;
      // A member that cannot read the value might hold it, so no later member may take it.
      if (cell !== OUTSIDE) return cell;
    }
    return OUTSIDE;
  };
}

/** Finds cells whose own sample goes to another member. They could be planned and never be hit. */
function overlapFlaws(cells: Cell[], classify: Domain["classify"]): Flaw[] {
  // Keyed by text, so that a value in three members is reported once.
  const overlaps = new Map<string, Sample>();
  for (const [index, { sample }] of cells.entries()) {
    if (sample.kind === "sized" && sample.size >= TOO_LARGE_TO_BUILD) continue;
    if (classify(buildSample(sample)) !== index) overlaps.set(showValue(sample), sample);
  }
  return [...overlaps].map(([text, witness]) => ({
    code: "partition_overlap",
    problem: `${text} is in two members of the union`,
    witness,
  }));
}
