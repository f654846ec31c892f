import type { CompiledContract, CompiledInput, Forbid } from "../contract/compiled.ts";
import type { Model } from "../covering/model.ts";
import { Solver } from "../covering/solver.ts";
import type { Source } from "../diagnostics/error.ts";

/** The level, after its real ones, that stands for a conditional input which does not apply. */
export function idleLevel({ domain }: CompiledInput): number {
  return domain.levels?.length ?? 1;
}

/** A contract's forbids and conditions, as questions about the levels of its inputs. */
export class Rules {
  readonly model: Model;
  readonly #forbids: Forbid[];
  #solver?: Solver;

  constructor({ inputs, forbids }: CompiledContract) {
    const sizes = inputs.map((input) => idleLevel(input) + (input.condition ? 1 : 0));
    const levelsBelow = (size: number): number[] =>
      Array.from({ length: size }, (_, level) => level);
    // A conditional input is idle exactly when its condition fails.
    const conditions = inputs.flatMap((input, column) =>
      !input.condition ? [] : [
        [...input.condition, { column, levels: [idleLevel(input)] }],
        ...input.condition.map((term) => [
          {
            column: term.column,
            levels: levelsBelow(sizes[term.column]).filter((level) => !term.levels.includes(level)),
          },
          { column, levels: levelsBelow(idleLevel(input)) },
        ]),
      ].map((terms) => ({
        terms,
        because: `${input.name} applies only under its condition`,
        source: input.source,
      }))
    );
    this.#forbids = [...forbids, ...conditions];
    this.model = { sizes, forbidden: this.#forbids.map((forbid) => forbid.terms) };
  }

  /** Whether some allowed call has these levels. */
  allows(columns: readonly number[], levels: readonly number[]): boolean {
    if (this.model.forbidden.length === 0) return true;
    return (this.#solver ??= new Solver(this.model)).allows(columns, levels);
  }

  /** The forbids that rule out levels which `allows` refused. */
  blame(columns: readonly number[], levels: readonly number[]): Forbid[] {
    return this.#solver!.blame(columns, levels).map((index) => this.#forbids[index]);
  }
}

export function distinctSources(declarations: readonly { source: Source }[]): Source[] {
  const byPlace = new Map(
    declarations.map(({ source }) => [`${source.line}:${source.path}`, source]),
  );
  return [...byPlace.values()];
}
