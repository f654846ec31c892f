/** How far a long search has come. */
export interface Progress {
  /** The rows of the best suite so far, or of the first while it is being built. */
  rows: number;
  /** Absent until there is a complete suite. */
  lowerBound?: number;
}

/**
 * Long work that yields its progress now and then. Resuming it with `next(true)` asks it to finish
 * with the best result so far.
 */
export type Job<Result> = Generator<Progress, Result, boolean | undefined>;

/** Runs a job to its end, and ignores its progress. */
export function runJob<Result>(job: Job<Result>): Result {
  let step = job.next();
  while (!step.done) step = job.next();
  return step.value;
}

/** A part of a job. It pauses now and then, and has no result to give before its end. */
export type Steps<Result> = Generator<unknown, Result, undefined>;

/** Runs steps as a job that always shows one progress. Returns undefined if it is asked to finish. */
export function* jobOfSteps<Result>(
  steps: Steps<Result>,
  progress: Progress,
): Job<Result | undefined> {
  let step = steps.next();
  while (!step.done) {
    const shouldFinish = yield progress;
    if (shouldFinish) return undefined;
    step = steps.next();
  }
  return step.value;
}
