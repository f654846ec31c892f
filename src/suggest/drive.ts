import type { Job, Progress } from "../covering/cover.ts";

/** How a long search is watched and stopped. */
export interface DriveOptions {
  /** Ends the search for fewer rows. The result is the best complete one so far. */
  signal?: AbortSignal;
  /** Called a few times a second. */
  onProgress?(progress: Progress): void;
}

const MILLISECONDS_BETWEEN_BREATHS = 100;

/** Runs a job, and lets signals in now and then. The clock never changes the result. */
export async function drive<Result>(
  job: Job<Result>,
  { signal, onProgress }: DriveOptions,
): Promise<Result> {
  for (let last = performance.now();;) {
    const step = job.next(signal?.aborted);
    if (step.done) return step.value;
    if (performance.now() - last < MILLISECONDS_BETWEEN_BREATHS) continue;
    onProgress?.(step.value);
    await new Promise((resolve) => setTimeout(resolve));
    last = performance.now();
  }
}
