import { processorCount } from "../host/sandbox_process.ts";

/** Each sandbox may take a gigabyte. */
const MOST_AT_ONCE = 8;

/** Runs a job for each item, as many at once as there are processors. The results keep their order. */
export async function inParallel<Item, Result>(
  items: Item[],
  job: (item: Item) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  // The workers share one iterator, so each item goes to just one of them.
  const entries = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of entries) {
      if (signal?.aborted) return;
      results[index] = await job(item);
    }
  };
  const ended = await Promise.allSettled(
    Array.from({ length: Math.min(processorCount(), MOST_AT_ONCE) }, work),
  );
  const failure = ended.find((one) => one.status === "rejected");
  if (failure) throw failure.reason;
  return results;
}
