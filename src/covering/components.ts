import type { RuleTable } from "./rule_table.ts";

/** In place of a component's number, for a column that no rule names. */
export const NO_COMPONENT = -1;

/**
 * Columns that rules connect, directly or through other columns, with those rules. No choice of
 * levels in one component limits the choice in another.
 */
export interface RuleComponent {
  columns: number[];
  rules: number[];
}

/** Lists the components, and gives each column's index in that list, or else `NO_COMPONENT`. */
export function findRuleComponents(
  { rulesOf, firstTerm, termColumn }: RuleTable,
): { components: RuleComponent[]; componentOf: Int32Array } {
  const components: RuleComponent[] = [];
  const componentOf = new Int32Array(rulesOf.length).fill(NO_COMPONENT);
  for (let start = 0; start < rulesOf.length; start++) {
    if (rulesOf[start].length === 0 || componentOf[start] !== NO_COMPONENT) continue;
    const columns = new Set([start]);
    const rules = new Set<number>();
    // A loop over a Set also visits the members that are added on the way.
    for (const column of columns) {
      componentOf[column] = components.length;
      for (const rule of rulesOf[column]) {
        if (rules.has(rule)) continue;
        rules.add(rule);
        for (let term = firstTerm[rule]; term < firstTerm[rule + 1]; term++) {
          columns.add(termColumn[term]);
        }
      }
    }
    components.push({ columns: [...columns], rules: [...rules] });
  }
  return { components, componentOf };
}
