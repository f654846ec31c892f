// A badge is the small symbol that shows the state of one value or combination.
import { type TypedValue, valueKey } from "../../contract/value.ts";
import { plural } from "../../diagnostics/text.ts";
import type { CoverageRow } from "../../evidence/report.ts";
import { assignmentOf, type ExcludedPair } from "../../plan/obligations.ts";
import { firstHitText, showAssignment } from "../wording.ts";
import { type Markup, markup } from "./markup.ts";

type Assignment = [name: string, value: TypedValue][];

interface Look {
  glyph: string;
  /** It is also the badge's CSS class. */
  word: string;
}

/** Each state has a glyph and a word, so none depends on colour. */
const LOOKS: Record<CoverageRow["status"] | "excluded", Look> = {
  exercised: { glyph: "✓", word: "exercised" },
  not_observed: { glyph: "✕", word: "missing" },
  excluded: { glyph: "–", word: "excluded" },
  unknown: { glyph: "?", word: "unknown" },
};

/** Each kind of badge, with its word beside it. */
export function badgeLegend(): Markup[] {
  return Object.values(LOOKS).map((look) =>
    markup`<span class="value">${badge(look)}${look.word}</span>`
  );
}

/** Finds the badge for any value or combination of one target. */
export class TargetBadges {
  readonly #rows = new Map<string, CoverageRow | ExcludedPair>();

  constructor(rows: CoverageRow[], excluded: ExcludedPair[]) {
    for (const row of [...rows, ...excluded]) this.#rows.set(keyOf(assignmentOf(row)), row);
  }

  /** Returns undefined if the value is not planned. */
  forValue(name: string, value: TypedValue): Markup | undefined {
    return this.forCombination([[name, value]]);
  }

  /** Returns undefined if the combination is neither planned nor excluded. */
  forCombination(assignment: Assignment): Markup | undefined {
    const row = this.#rows.get(keyOf(assignment));
    if (!row) return undefined;
    const values = showAssignment(assignment).join(" ");
    if (isExcluded(row)) return badge(LOOKS.excluded, `${values}. ${row.because.join("; ")}`);
    const description = row.hits > 0 ? `${values}. ${hitsText(row)}` : values;
    return badge(LOOKS[row.status], description);
  }
}

/** The key is the same whatever the order of the inputs. */
function keyOf(assignment: Assignment): string {
  return assignment.map(([name, value]) => `${name}=${valueKey(value)}`).sort().join("\n");
}

function isExcluded(row: CoverageRow | ExcludedPair): row is ExcludedPair {
  return !("status" in row);
}

function hitsText({ hits, first_hit }: CoverageRow): string {
  const count = plural(hits, "hit");
  return first_hit ? `${count}, first ${firstHitText(first_hit)}` : count;
}

function badge({ glyph, word }: Look, description?: string): Markup {
  const title = description ? `${word}: ${description}` : word;
  return markup`<i class="${word}" role="img" title="${title}">${glyph}</i>`;
}
