import type { CompiledContract, Forbid } from "../contract/compiled.ts";
import type { Model } from "../covering/model.ts";
import { Solver } from "../covering/solver.ts";
import type { Source } from "../diagnostics/error.ts";

/** A contract's forbids, as questions about the levels of its inputs. */
export class Rules {
  readonly model: Model;
  readonly #forbids: Forbid[];
  #solver?: Solver;

  constructor({ inputs, forbids }: CompiledContract) {
    this.#forbids = forbids;
    this.model = {
      sizes: inputs.map(({ domain }) => domain.levels?.length ?? 1),
      forbidden: forbids.map((forbid) => forbid.terms),
    };
  }

  /** Whether some allowed call has these levels. */
  allows(columns: readonly number[], levels: readonly number[]): boolean {
    if (this.model.forbidden.length === 0) return true;
    return (this.#solver ??= new Solver(this.model)).allows(columns, levels);
  }

  /** The forbids that rule out levels which `allows` refused. */
  blame(columns: readonly number[], levels: readonly number[]): Forbid[] {
    return this.#solver!.blame(columns, levels).flatMap((index) => this.#forbids[index] ?? []);
  }
}

export function distinctSources(declarations: readonly { source: Source }[]): Source[] {
  const byPlace = new Map(
    declarations.map(({ source }) => [`${source.line}:${source.path}`, source]),
  );
  return [...byPlace.values()];
}
