// A policy's scope must keep exactly the resources that its rules permit.
import { readData, Reference } from "../../contract/data.ts";
import { selectCells } from "../../contract/rule_cells.ts";
import { everyRow } from "../../contract/tabulate.ts";
import { DEFAULT_MAX_ROWS } from "../../covering/model.ts";
import { Solver } from "../../covering/solver.ts";
import { placeText } from "../../diagnostics/error.ts";
import { readEntries, readFields, reject } from "../../diagnostics/fields.ts";
import { quote, withSeparators } from "../../diagnostics/text.ts";
import { DecisionModel, outcomeOf } from "../../plan/encoding/decision_model.ts";
import { showAssignment } from "../../render/wording.ts";
import type { CallArguments } from "./call_arguments.ts";

export function addScopeTests(args: CallArguments): void {
  const { contract, file } = args;
  const place = { label: "scope", source: contract.source };
  const { call, actor, resource, when } = readFields(contract.form.scope, [
    "call",
    "actor",
    "resource",
    "when",
  ], place);
  const scope = readData(call, place);
  if (!(scope instanceof Reference)) reject(place, "invalid_declaration", "it names no function.");
  const decisions = new DecisionModel(contract);
  const { contract: { inputs }, calls: { cellColumns }, model } = decisions;
  const fixed = new Map(readEntries(when ?? {}, "when", place));
  const [actors, resources] = [actor, resource].map((root) => {
    const own = [...inputs.keys()].filter((input) => inputs[input].path[0] === root);
    return own.length > 0
      ? own
      : reject(place, "invalid_declaration", `no input is in ${quote(`${root}`)}.`);
  });
  const stranger = [...fixed.keys()].find((name) => !inputs.some((input) => input.name === name));
  if (stranger) reject(place, "invalid_declaration", `${quote(stranger)} is not an input.`);
  const others = [...inputs.keys()].filter((input) =>
    !actors.includes(input) && !resources.includes(input)
  );
  const otherCells = others.map((input) => {
    const { name } = inputs[input];
    const cells = fixed.has(name) ? selectCells(fixed.get(name), inputs[input], place) : [];
    return cells.length === 1
      ? cells[0]
      : reject(place, "invalid_declaration", `when must give ${quote(name)} one value.`);
  });

  const name = scope.target.replace(/.*:/, "");
  if (args.unbuildable.length > 0) {
    return file.gap(
      `The scope ${name}`,
      "A test has no value to pass for some input.",
      `Add setup to the policy at ${placeText(place.source)}.`,
    );
  }
  const variants = (own: number[]): number[][] =>
    everyRow(own.map((input) => [...Array(model.sizes[cellColumns[input]]).keys()]), place);
  const [actorRows, resourceRows] = [actors, resources].map(variants);
  const count = actorRows.length * resourceRows.length;
  if (count > (file.context.options.maxRows ?? DEFAULT_MAX_ROWS)) {
    reject(
      place,
      "combination_limit_exceeded",
      `it has ${withSeparators(count)} cases.`,
      `Give it fewer values, or --max-rows ${count}.`,
    );
  }
  const solver = new Solver(model);
  const columns = [...others, ...actors, ...resources].map((input) => cellColumns[input]);
  for (const actorCells of actorRows) {
    const cases = resourceRows.flatMap((cells) => {
      const row = solver.example.slice();
      if (!solver.impose(row, columns, [...otherCells, ...actorCells, ...cells])) return [];
      const [samples, rules] = [decisions.samplesIn(row), decisions.rulesIn(row)];
      const outcome = outcomeOf(rules[0], samples);
      return {
        samples,
        rules,
        isPermitted: outcome.kind === "returns" && outcome.expected === true,
      };
    });
    if (cases.length === 0) continue;
    const kept = [...cases.keys()].filter((index) => cases[index].isPermitted);
    const who = actors.flatMap((input) =>
      cases[0].samples[input] ? showAssignment([[inputs[input].name, cases[0].samples[input]]]) : []
    );
    const reasons = cases.flatMap(({ rules }) => rules.map((rule) => rule.because));
    file.test(
      `${name} keeps ${kept.length} of ${cases.length} for ${who.join(", ")}`,
      reasons,
      () => {
        const list = file.variable(`${resource} list`);
        const items = cases.map(({ samples }) => args.code(samples, `${resource}`));
        const result = file.call(
          scope.target,
          `${args.code(cases[0].samples, `${actor}`)}, [...${list}]`,
        );
        return [
          `const ${list} = [${items.join(", ")}] satisfies Parameters<typeof ${
            file.exported(scope.target)
          }>[1];`,
          file.equal(
            `${file.support("placesIn")}(${list}, await ${result})`,
            `[${kept.join(", ")}]`,
          ),
        ];
      },
    );
  }
}
