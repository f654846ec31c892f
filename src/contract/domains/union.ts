import { type Fields, type Place, readFields, readList, reject } from "../../diagnostics/fields.ts";
import { buildSample } from "../sample.ts";
import { showValue } from "../value.ts";
import { COMMON_KEYS, type Domain, type Flaw, OUTSIDE } from "./domain.ts";

/** Several domains as one. Listed values come first, so they can be singled out of a range. */
export function unionDomain(
  form: unknown,
  place: Place,
  readMember: (form: unknown, place: Place) => Domain,
): Domain {
  const forms = readList(
    readFields(form, [...COMMON_KEYS, "members"], place).members,
    "members",
    place,
  );
  const stray = ["default", "when", "outside"].find((key) =>
    forms.some((member) => (member as Fields)?.[key] !== undefined)
  );
  if (stray) {
    reject(
      place,
      "invalid_contract",
      `a member of a union cannot have ${stray}.`,
      "Put default and when on the union itself.",
    );
  }
  const rankOf = (member: Domain): number =>
    member.finite
      ? 0
      : member.cells[0]?.sample.kind !== "present"
      ? 1
      : member.cells[0].sample.of === "function"
      ? 2
      : 3;
  const members = forms.map((member) => readMember(member, place)).sort((a, b) =>
    rankOf(a) - rankOf(b)
  );
  if (members.length === 0) reject(place, "invalid_contract", "a union needs a member.");
  if (members.some((member) => member.isRelation)) {
    reject(place, "invalid_contract", "a relation cannot be in a union.");
  }

  const levelLists = members.map(({ levels, undivided }) =>
    levels ?? (undivided && [{ value: undivided, partitions: [] }])
  );
  const hasLevels = levelLists.every(Boolean);
  const before = (lists: (unknown[] | undefined)[], index: number): number =>
    lists.slice(0, index).reduce((sum, list) => sum + (list?.length ?? 0), 0);
  const firstCells = members.map((_, index) =>
    before(members.map((member) => member.cells), index)
  );
  const classifiers = members.map((member) => member.classify);
  const classify = (value: unknown): number => {
    for (let index = 0; index < classifiers.length; index++) {
      const cell = classifiers[index](value);
      if (cell !== OUTSIDE) return cell < 0 ? cell : firstCells[index] + cell;
    }
    return OUTSIDE;
  };
  const cells = members.flatMap((member, index) => {
    const [firstMark, firstLevel] = [
      before(members.map(({ marks }) => marks), index),
      before(levelLists, index),
    ];
    return member.cells.map((cell) => ({
      ...cell,
      marks: cell.marks.map((mark) => firstMark + mark),
      level: hasLevels ? firstLevel + cell.level : 0,
    }));
  });
  // A cell whose own sample goes to another member could be planned and never be hit.
  const shadowed = cells.filter(({ sample }, index) =>
    (sample.kind !== "sized" || sample.size < 1000) && classify(buildSample(sample)) !== index
  );
  const overlaps = [...new Map(shadowed.map((cell) => [showValue(cell.sample), cell])).values()]
    .map(({ sample }): Flaw => ({
      code: "partition_overlap",
      problem: `${showValue(sample)} is in two members of the union`,
      witness: sample,
    }));
  return {
    identity: ["union", members.map((member) => JSON.stringify(member.identity)).sort()],
    finite: members.every((member) => member.finite),
    flaws: [...members.flatMap((member) => member.flaws), ...overlaps],
    marks: members.flatMap((member) => member.marks),
    levels: hasLevels ? levelLists.flatMap((levels) => levels!) : undefined,
    cells,
    readsObjects: members.some((member) => member.readsObjects),
    holdsText: members.some((member) => member.holdsText),
    classify,
  };
}
