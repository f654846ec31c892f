// Tries one target: its starts, then the planned variations, then random ones. A call that behaves in
// a new way becomes a start for more. The budget counts calls, so the same seed gives the same run.
import { Random } from "../covering/random.ts";
import { pick, type Subject, type Trial } from "./calls/trial.ts";
import { featuresOf, isLikelyExplainedBy } from "./changed_calls.ts";
import type { TrialJudge, TrialVerdict } from "./judges.ts";
import { isEndless } from "./sandbox/protocol.ts";
import { type Fault, hasHugeNumber, hasInfinity } from "./symptoms.ts";

/** A call that seems to go wrong. */
export interface Suspect extends TrialVerdict {
  subject: Subject;
  trial: Trial;
  fault: Fault;
}

export interface Exploration {
  trialCount: number;
  /** For each cause, a few calls. The later ones are for when the compiler refuses the first. */
  suspects: Suspect[][];
  /** Why the target could not be tried, or only in part. */
  obstacle?: string;
  /** True when its calls were so slow that it did not get its whole budget. */
  isCutShort?: true;
}

export interface ExploreOptions {
  seed: number;
  /** What each budget is multiplied by. */
  effort: number;
  signal?: AbortSignal;
}

const PLANNED_CALLS = 192;
/** Random variations go on for as long as they behave in new ways. A grammar has many more of those. */
const RANDOM_CALLS = {
  usual: { least: 64, perNovelty: 12, most: 400 },
  freeText: { least: 128, perNovelty: 64, most: 1600 },
};
const BATCH_SIZE = 64;
const MOST_POOLED = 200;
const MOST_CALLS_PER_CAUSE = 4;
const MOST_CAUSES = 6;
const MOST_KINDS_OF_CHANGE = 3;
/** Each call that does not end costs as much as a thousand that do. */
const MOST_ENDLESS = { perKind: 2, ofHugeNumbers: 1, inAll: 5 };
const MOST_MILLISECONDS = 3000;
const SHRINKING = { rounds: 12, callsPerRound: 80, endlessCalls: 3 };

export async function explore(
  subject: Subject,
  judge: TrialJudge,
  options: ExploreOptions,
): Promise<Exploration> {
  return await new Explorer(subject, judge, options).run();
}

class Explorer {
  readonly #subject: Subject;
  readonly #judge: TrialJudge;
  readonly #options: ExploreOptions;
  readonly #seenCalls = new Set<string>();
  readonly #seenShapes = new Set<string>();
  /** The calls that random variations are made from. */
  readonly #pool: Trial[] = [];
  /** The faults that the tests' own calls have, and that are therefore known. */
  readonly #knownCauses = new Set<string>();
  readonly #suspects = new Map<string, Suspect[]>();
  readonly #endlessCounts = new Map<string, number>();
  #trialCount = 0;
  #deadline = Infinity;
  /** Why some variations could not be seen to their end. */
  #denial?: string;

  constructor(subject: Subject, judge: TrialJudge, options: ExploreOptions) {
    this.#subject = subject;
    this.#judge = judge;
    this.#options = options;
  }

  async run(): Promise<Exploration> {
    const { effort, seed } = this.#options;
    const obstacle = await this.#tryStarts();
    if (obstacle) return { trialCount: this.#trialCount, suspects: [], obstacle };
    this.#deadline = performance.now() + MOST_MILLISECONDS * effort;
    await this.#tryAll(
      this.#subject.plannedVariations([...this.#pool]),
      () => PLANNED_CALLS * effort,
    );

    const shapesBefore = this.#seenShapes.size;
    const { least, perNovelty, most } = this.#subject.hasFreeText
      ? RANDOM_CALLS.freeText
      : RANDOM_CALLS.usual;
    const budget = (): number =>
      Math.min(least + (this.#seenShapes.size - shapesBefore) * perNovelty, most) * effort;
    await this.#tryAll(this.#randomVariations(new Random(seed)), budget);

    const isCutShort = performance.now() > this.#deadline || undefined;
    const suspects: Suspect[][] = [];
    for (const found of this.#suspects.values()) {
      const shortestFirst = found.toSorted((a, b) =>
        a.trial.call.text.length - b.trial.call.text.length
      );
      const isChange = found[0].fault.symptom === "changed";
      if (isChange) suspects.push(...await this.#kindsOfChange(shortestFirst));
      else suspects.push([await this.#shrunk(shortestFirst[0]), ...shortestFirst]);
    }
    return { trialCount: this.#trialCount, suspects, isCutShort, obstacle: this.#denial };
  }

  /** Splits the calls of one cause into kinds, of which none is likely to explain another. */
  async #kindsOfChange(shortestFirst: Suspect[]): Promise<Suspect[][]> {
    const kinds: Suspect[][] = [];
    let waiting = shortestFirst;
    while (waiting.length > 0 && kinds.length < MOST_KINDS_OF_CHANGE) {
      const [first, ...others] = waiting;
      const shrunk = await this.#shrunk(first);
      const isAlike = ({ trial }: Suspect): boolean => isLikelyExplainedBy(trial, shrunk.trial);
      const cause = `${first.fault.cause} ${featuresOf(shrunk.trial)}`;
      const kind = [shrunk, first, ...others.filter(isAlike)].slice(0, MOST_CALLS_PER_CAUSE + 1);
      kinds.push(kind.map((suspect) => ({ ...suspect, fault: { ...suspect.fault, cause } })));
      waiting = others.filter((other) => !isAlike(other));
    }
    return kinds;
  }

  /** Fills the pool with the starts that run. Returns why none does, if that is so. */
  async #tryStarts(): Promise<string | undefined> {
    let waiting = this.#subject.starts().filter((trial) => this.#markSeen(trial));
    let obstacle = "no whole call of it can be built";
    let endlessCount = 0;
    while (waiting.length > 0 && endlessCount < MOST_ENDLESS.inAll) {
      const verdicts = await this.#judge(waiting.slice(0, BATCH_SIZE));
      for (const [index, verdict] of verdicts.entries()) {
        obstacle = this.#noteStart(waiting[index], verdict) ?? obstacle;
        if (isEndless(verdict.outcome)) endlessCount++;
      }
      waiting = waiting.slice(verdicts.length);
    }
    return this.#pool.length > 0 || this.#suspects.size > 0 ? undefined : obstacle;
  }

  /** Returns what keeps the start from being used, if something does. */
  #noteStart(trial: Trial, verdict: TrialVerdict): string | undefined {
    const { outcome, fault } = verdict;
    this.#trialCount++;
    if (outcome.ending === "denied") return `it needs a permission: ${outcome.shown}`;
    if (outcome.ending === "unavailable" || outcome.ending === "exited") return outcome.shown;
    const isValidOfUntestedTarget = trial.standing === "valid" && !this.#hasTestedStart;
    if (fault && (fault.symptom === "changed" || isValidOfUntestedTarget)) {
      this.#addSuspect(trial, verdict);
    } else if (fault && trial.standing === "valid") {
      // A variation of a test's own call shows the same fault with arguments that mean something.
      this.#seenCalls.delete(trial.call.text);
      return outcome.shown;
    } else if (fault) {
      this.#knownCauses.add(fault.cause);
    }
    // What goes wrong with a made-up object as it is says nothing of the target, nor do its variations.
    const isBroken = isEndless(outcome) || outcome.ending === "waiting" ||
      (outcome.ending === "crashed" && trial.standing === "guessed");
    if (isBroken) return `a call that is made from its types ${outcome.shown}`;
    this.#seenShapes.add(outcome.shape);
    this.#pool.push(trial);
    return undefined;
  }

  get #hasTestedStart(): boolean {
    return this.#pool.some(({ standing }) => standing === "tested");
  }

  *#randomVariations(random: Random): Iterable<Trial> {
    // A target with few possible calls soon has no new one to give.
    for (let repeats = 0; repeats < BATCH_SIZE && this.#pool.length > 0;) {
      const trial = this.#subject.randomVariation(pick(this.#pool, random), random);
      const isNew = trial !== undefined && !this.#seenCalls.has(trial.call.text);
      repeats = isNew ? 0 : repeats + 1;
      if (isNew) yield trial;
    }
  }

  async #tryAll(trials: Iterable<Trial>, budget: () => number): Promise<void> {
    const start = this.#trialCount;
    const iterator = trials[Symbol.iterator]();
    let batch: Trial[] = [];
    while (this.#trialCount - start < budget() && !this.#mustStop()) {
      while (batch.length < BATCH_SIZE) {
        const { value, done } = iterator.next();
        if (done) break;
        if (this.#markSeen(value) && this.#isAffordable(value)) batch.push(value);
      }
      if (batch.length === 0) return;
      const verdicts = await this.#judge(batch);
      for (const [index, verdict] of verdicts.entries()) this.#noteVariation(batch[index], verdict);
      batch = batch.slice(verdicts.length).filter((trial) => this.#isAffordable(trial));
    }
  }

  #mustStop(): boolean {
    const endlessCount = [...this.#endlessCounts.values()].reduce((sum, count) => sum + count, 0);
    return endlessCount >= MOST_ENDLESS.inAll || performance.now() > this.#deadline ||
      Boolean(this.#options.signal?.aborted);
  }

  /** Returns false if the call has been seen before. */
  #markSeen({ call }: Trial): boolean {
    if (this.#seenCalls.has(call.text)) return false;
    this.#seenCalls.add(call.text);
    return true;
  }

  #isAffordable(trial: Trial): boolean {
    if (this.#endlessCounts.size === 0) return true;
    const kind = endlessKindOf(trial);
    const most = kind === "huge" ? MOST_ENDLESS.ofHugeNumbers : MOST_ENDLESS.perKind;
    return (this.#endlessCounts.get(kind) ?? 0) < most;
  }

  #noteVariation(trial: Trial, verdict: TrialVerdict): void {
    const { outcome, earlier, fault } = verdict;
    this.#trialCount++;
    const doesNotEnd = [outcome, earlier].some((one) =>
      one && (isEndless(one) || one.ending === "exited")
    );
    if (doesNotEnd) {
      const kind = endlessKindOf(trial);
      this.#endlessCounts.set(kind, (this.#endlessCounts.get(kind) ?? 0) + 1);
    }
    if (outcome.ending === "denied") {
      this.#denial ??= `some of its calls need a permission: ${outcome.shown}`;
    }
    if (fault) return this.#addSuspect(trial, verdict);
    const shape = outcome.varies ? outcome.ending : outcome.shape;
    if (this.#seenShapes.has(shape)) return;
    this.#seenShapes.add(shape);
    // An odd number would explain away whatever a further change brings out.
    const isOrdinary = !doesNotEnd && !hasHugeNumber(trial) &&
      !/\b(NaN|Infinity)\b/.test(trial.call.text);
    if (isOrdinary && this.#pool.length < MOST_POOLED) this.#pool.push(trial);
  }

  #addSuspect(trial: Trial, verdict: TrialVerdict): void {
    const fault = verdict.fault!;
    if (this.#knownCauses.has(fault.cause)) return;
    const crashLine = fault.symptom === "crash" ? verdict.outcome.error!.line : "";
    const key = `${fault.symptom} ${fault.cause} ${crashLine}`;
    if (!this.#suspects.has(key) && this.#suspects.size >= MOST_CAUSES) return;
    const found = this.#suspects.get(key) ?? [];
    // Calls that were changed in different places are less likely to be refused for one reason.
    const isAlike = found.filter((other) => other.trial.change === trial.change).length >= 2;
    const hasRoom = found.length < MOST_CALLS_PER_CAUSE && !isAlike;
    if (hasRoom || fault.symptom === "changed") {
      found.push({ ...verdict, subject: this.#subject, trial, fault });
    }
    this.#suspects.set(key, found);
  }

  /** Takes a simpler call for as long as one has the same fault. */
  async #shrunk(start: Suspect): Promise<Suspect> {
    let best = start;
    let endlessCount = 0;
    for (let round = 0; round < SHRINKING.rounds; round++) {
      if (endlessCount >= SHRINKING.endlessCalls) break;
      const candidates = this.#subject.simplerThan(best.trial).slice(0, SHRINKING.callsPerRound);
      if (candidates.length === 0) break;
      const verdicts = await this.#judge(candidates);
      if (verdicts.some(({ outcome }) => isEndless(outcome))) endlessCount++;
      const index = verdicts.findIndex(({ fault, outcome }) =>
        fault?.symptom === start.fault.symptom && fault.cause === start.fault.cause &&
        outcome.error?.line === start.outcome.error?.line
      );
      if (index === -1) break;
      best = { ...start, ...verdicts[index], trial: candidates[index], fault: start.fault };
    }
    return best;
  }
}

/** Trials of one kind are likely to be endless for one reason, so only a few of them are made. */
function endlessKindOf(trial: Trial): string {
  return hasHugeNumber(trial) ? "huge" : `${trial.change} ${hasInfinity(trial)}`;
}
