import type { Job, Progress } from "../covering/job.ts";

/** How a long search is watched and stopped. */
export interface JobOptions {
  /** Ends the search for fewer rows. The result is the best complete one so far. */
  signal?: AbortSignal;
  /** Called a few times a second. */
  onProgress?(progress: Progress): void;
}

const MILLISECONDS_BETWEEN_PAUSES = 100;

/**
 * Runs a job to its end. Now and then it reports progress and returns to the event loop, so that a
 * handler of Ctrl-C can run. The clock decides only when that happens, and never changes the
 * result.
 */
export async function runJobWithPauses<Result>(
  job: Job<Result>,
  { signal, onProgress }: JobOptions,
): Promise<Result> {
  let lastPause = performance.now();
  while (true) {
    const step = job.next(signal?.aborted);
    if (step.done) return step.value;
    if (performance.now() - lastPause >= MILLISECONDS_BETWEEN_PAUSES) {
      onProgress?.(step.value);
      await new Promise((resolve) => setTimeout(resolve));
      lastPause = performance.now();
    }
  }
}
